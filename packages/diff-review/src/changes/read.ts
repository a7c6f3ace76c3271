import { CONTEXT_LINES } from "../helpers/diff/gaps.ts";
import { splitLines } from "../helpers/diff/lines.ts";
import { type Comparison, type DiffCommand, withComparison } from "../helpers/git/comparison.ts";
import { MODES } from "../helpers/git/modes.ts";
import { isBinaryPatch, parseRawPatch, type PatchEntry } from "../helpers/git/patch.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { gitBytes, gitStream, literalPath } from "../helpers/git/run.ts";
import { findUnseenEdits } from "../helpers/git/unseen.ts";
import { blobReader, type ReadBlob } from "./blob-reader.ts";
import { decodeFiles } from "./decode.ts";
import { FileDiff, listedFile, MAX_SHOWN_LINES, rawPathsOf, skippedFile } from "./file.ts";
import { readEntries, type Watch } from "./patch-stream.ts";
import { type FilteredFiles, filterUntracked } from "./untracked.ts";

/** How to read for a screen, which has to come up quickly and stay small. */
export interface ReadOptions {
  /** Large folders of new files are left unread, apart from these. */
  opened: ReadonlySet<string>;
  /** Gets the first files while git is still working on the rest. */
  onFirst?: (files: FileDiff[]) => void;
}

/** A comparison of these files and folders, given from the root, or of all if there are none. */
export interface LimitedComparison extends Comparison {
  paths: string[];
}

const PATCH_FLAGS = ["--raw", "-z", "--patch", "--full-index", `-U${CONTEXT_LINES}`];

/** Every file that differs. For a screen, less those that are too many or too large to read. */
export function readDiff(
  repository: Repository,
  comparison: LimitedComparison,
  options?: ReadOptions & Pick<Watch, "maxFiles">,
): Promise<FileDiff[]> {
  const readBlob = blobReader(repository);
  let filtered: FilteredFiles | undefined;
  let early = new Map<string, FileDiff>();

  async function chooseUntracked(all: string[]): Promise<string[]> {
    const paths = all.filter((path) => isWithin(path, comparison.paths));
    filtered = await filterUntracked(repository, paths, options?.opened);
    return paths.filter((path) => !filtered?.unread.has(path));
  }

  function toFile(entry: PatchEntry, command: DiffCommand): FileDiff {
    // What is on screen already need not be parsed and drawn again.
    const known = early.get(entry.path);
    if (known?.entry.patch === entry.patch) return known;
    const untracked = entry.status === "added" && command.untracked.has(entry.path);
    const file = new FileDiff({ ...entry, untracked }, () => readOld(readBlob, entry), repository);
    const isTooLong = options && file.added + file.removed > MAX_SHOWN_LINES;
    if (!isTooLong) return file;
    const remark = "too many changed lines to show";
    return listedFile({
      path: file.path,
      status: "skipped",
      remark,
      standsFor: rawPathsOf(file),
      newId: file.newId,
    });
  }

  function toFiles(entries: PatchEntry[], command: DiffCommand): FileDiff[] {
    // The base may hold a file that was left unread, which git then takes for deleted.
    const wanted = entries.filter((entry) => differs(entry) && !filtered?.unread.has(entry.path));
    return wanted.map((entry) => toFile(entry, command));
  }

  async function read(command: DiffCommand): Promise<FileDiff[]> {
    function onFirst(entries: PatchEntry[]): void {
      const files = toFiles(entries, command);
      early = new Map(files.map((file) => [file.path, file]));
      options?.onFirst?.(files);
    }
    const args = command.args(PATCH_FLAGS, comparison.paths.map(literalPath));
    const output = gitStream(repository, args, command.options);
    const entries = await readEntries(output, options ? { ...options, onFirst } : {});
    const files = toFiles(await withHiddenText(repository, command, entries), command);
    const isOnDisk = comparison.head === "worktree" || comparison.head === "untracked";
    const unseen = [
      ...command.nestedRepositories.map((path) => ({ path, reason: "a repository of its own" })),
      ...(comparison.head === "worktree" ? await findUnseenEdits(repository) : []),
    ].filter(({ path }) => isWithin(path, comparison.paths));
    return [
      ...(await decodeFiles(repository, files, isOnDisk)),
      ...unseen.map(({ path, reason }) => skippedFile(path, `${reason}, not compared`)),
      ...(filtered?.placeholders ?? []),
    ];
  }
  return withComparison(repository, comparison, read, chooseUntracked);
}

/** Whether a file or folder is among `paths`, lies in one of them, or holds one. */
export function isWithin(path: string, paths: string[]): boolean {
  const name = path.replace(/\/?$/, "/");
  return (
    paths.length === 0 || paths.some((one) => name.startsWith(`${one}/`) || one.startsWith(name))
  );
}

async function withHiddenText(
  repository: Repository,
  command: DiffCommand,
  entries: PatchEntry[],
): Promise<PatchEntry[]> {
  if (!entries.some((entry) => isBinaryPatch(entry.patch))) return entries;
  const { revealText } = await import("../helpers/git/binary.ts");
  return revealText(repository, entries, async (flags, pathspecs) => {
    const args = command.args([...PATCH_FLAGS, ...flags], pathspecs);
    return parseRawPatch(await gitBytes(repository, args, command.options));
  });
}

/** Git also lists a file of which only the time stamp has changed. */
function differs({ patch, status }: PatchEntry): boolean {
  return patch !== "" || status === "unmerged";
}

async function readOld(readBlob: ReadBlob, entry: PatchEntry): Promise<string[]> {
  const { oldId, oldMode, patch } = entry;
  if (oldMode === MODES.absent || oldMode === MODES.submodule || isBinaryPatch(patch)) return [];
  return splitLines(await readBlob(oldId));
}
