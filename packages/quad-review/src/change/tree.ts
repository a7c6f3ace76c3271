import { getOrCreate } from "@pugi/toolkit/maps";
import { FILES_AT_ONCE, readFileText } from "@pugi/toolkit/reading/search";
import { isSecretPath } from "@pugi/toolkit/reading/secrets";
import { type ReadingTools, treeTools } from "@pugi/toolkit/reading/tools";
import { type FileText, NOT_A_FILE, openDiskTree, type Tree } from "@pugi/toolkit/reading/tree";
import type { Tool } from "@pugi/toolkit/tool";
import { globMatcher } from "../helpers/paths/globs.ts";
import { ownFileMatcher } from "../store/paths.ts";
import type { Change } from "./change.ts";
import { openGitTree } from "./git-tree.ts";
import { isPartialClone } from "./partial-clone.ts";
import type { Redactor } from "./secrets/redactor.ts";
import type { Setup } from "./setup.ts";
import { isKeyFile } from "./skip.ts";

/** The commit, index or working tree under review, less secret and ignored files, and redacted. */
export interface ReviewedTree {
  /** The same call on the same tree gives the same text, so a lookup can be checked again later. */
  tools: ReadingTools;
  /** `undefined` for a file that is missing, binary or withheld. */
  readText(path: string): Promise<string | undefined>;
  /** Reads the tree into memory while `work` waits for the models, so that a search is quick. */
  preloadDuring<Result>(work: Promise<Result>): Promise<Result>;
}

/** Files beyond this many characters are read again for each search. */
const MAX_CACHED_LENGTH = 128_000_000;
/** A review that the cache answers is over by then, and no model has answered yet. */
const PRELOAD_DELAY_MS = 250;

/** Nothing is read until it is needed. */
export function reviewedTree(setup: Setup, change: Change): ReviewedTree {
  let opened: Promise<CachedTree> | undefined;
  const open = () => (opened ??= openTree(setup, change));

  const { read, grep, find, ls } = treeTools(open);
  const hidingNames = (tool: Tool) => withNamesRedacted(tool, change.redactor);

  return {
    tools: { read, grep: hidingNames(grep), find: hidingNames(find), ls: hidingNames(ls) },
    async readText(path) {
      const tree = await open();
      try {
        return await readFileText(tree, tree.locate(path));
      } catch {
        setup.repository.signal?.throwIfAborted();
        return undefined;
      }
    },
    async preloadDuring(work) {
      // A partial clone would download files that no reviewer may ask for.
      if (setup.target.head !== "worktree" && isPartialClone(setup.repository)) return work;
      const done = new AbortController();
      const preload = async () => (await open()).preload(done.signal);
      // The lookup that needs a file reports a failure to read it.
      const timer = setTimeout(() => void preload().catch(() => {}), PRELOAD_DELAY_MS);
      try {
        return await work;
      } finally {
        clearTimeout(timer);
        done.abort();
      }
    },
  };
}

function withNamesRedacted(tool: Tool, redactor: Redactor): Tool {
  return {
    ...tool,
    async run(input, context) {
      const result = await tool.run(input, context);
      await redactor.learnNames(result);
      return redactor.hide(result);
    },
  };
}

async function openTree(setup: Setup, { files, redactor }: Change): Promise<CachedTree> {
  const { repository, target, options } = setup;
  const isIgnored = await globMatcher(options.ignore);
  const isOwnFile = ownFileMatcher(repository, options);
  // A key file that the change renames is still a key file.
  const keyFiles = new Set(files.filter(isKeyFile).map(({ path }) => path));
  const isWithheld = (path: string) =>
    path !== "" && (isSecretPath(path) || keyFiles.has(path) || isIgnored(path) || isOwnFile(path));

  const tree =
    target.head === "worktree"
      ? await openDiskTree(repository.root, repository.signal, isWithheld)
      : await openGitTree(repository, target.head, isWithheld);

  // The search for secrets takes most of a lookup's time, and reviewers look at the same files.
  const searches = new Map<string, Promise<unknown>>();
  async function redact(text: string): Promise<string> {
    await getOrCreate(searches, text, () => redactor.learn(text));
    return redactor.hide(text);
  }
  return cached({ ...tree, redact });
}

interface CachedTree extends Tree {
  preload(signal: AbortSignal): Promise<void>;
}

/** Reads each file once, however many models ask for it at the same time. */
function cached(tree: Tree): CachedTree {
  const reads = new Map<string, Promise<Map<string, FileText>>>();
  let length = 0;

  async function load(files: string[]): Promise<Map<string, FileText>> {
    const texts = await tree.read(files);
    for (const text of texts) if (typeof text === "string") length += text.length;
    if (length > MAX_CACHED_LENGTH) for (const file of files) reads.delete(file);
    return new Map(files.map((file, index) => [file, texts[index] ?? NOT_A_FILE]));
  }

  async function read(files: string[]): Promise<FileText[]> {
    const unread = files.filter((file) => !reads.has(file));
    if (unread.length > 0) {
      const loading = load(unread);
      for (const file of unread) reads.set(file, loading);
    }
    return Promise.all(files.map(async (file) => (await reads.get(file))?.get(file) ?? NOT_A_FILE));
  }

  async function preload(signal: AbortSignal): Promise<void> {
    const files = tree.files();
    for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
      if (signal.aborted || length > MAX_CACHED_LENGTH) return;
      await read(files.slice(start, start + FILES_AT_ONCE));
    }
  }

  return { ...tree, read, preload };
}
