// Generated copy of packages/helpers/src/git/comparison.ts. Edit that file and run `pnpm sync`.
import { realpath } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { readablePath } from "./patch.ts";
import type { Repository } from "./repository.ts";
import { git, gitBytes, type GitOptions } from "./run.ts";
import { copyIndex, withScratchIndex } from "./scratch-index.ts";

/**
 * Two states of the files. `base` is the id of a commit or tree; so is `head`, unless named.
 * `untracked` is the working tree less every file that the index has.
 */
export interface Comparison {
  base: string;
  head: "worktree" | "untracked" | "index" | (string & {});
}

export interface DiffCommand {
  /** The git arguments that make this comparison, with these flags, limited to these pathspecs. */
  args(flags: string[], pathspecs?: string[]): string[];
  options: GitOptions;
  /** Untracked files are part of a comparison with the working tree. */
  untracked: Set<string>;
  /** Untracked repositories inside this one, which git cannot compare. */
  nestedRepositories: string[];
}

const EMPTY_BLOBS = {
  sha1: "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
  sha256: "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
};

// The plumbing commands ignore the user's diff settings; these flags settle the rest.
const DIFF_FLAGS = ["-M", "-l5000", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];

/** Lends `work` the git command for a comparison. Nothing in the repository is written. */
export async function withComparison<Result>(
  repository: Repository,
  comparison: Comparison,
  work: (command: DiffCommand) => Promise<Result>,
  chooseUntracked: (paths: string[]) => string[] | Promise<string[]> = (paths) => paths,
): Promise<Result> {
  const others = isOnDisk(comparison) ? await listOthers(repository) : [];
  const paths = others.map(({ path }) => path);
  const untracked = new Set(await chooseUntracked(paths.filter((path) => !path.endsWith("/"))));
  const files = others.filter(({ path }) => untracked.has(path));
  const command: DiffCommand = {
    args: (flags, pathspecs = []) => [
      ...plumbing(comparison),
      ...DIFF_FLAGS,
      ...flags,
      "--",
      ...pathspecs,
    ],
    options: comparison.head === "index" ? await indexBeingCommitted(repository) : {},
    untracked,
    nestedRepositories: paths.filter((path) => path.endsWith("/")),
  };
  const keepsTracked = comparison.head !== "untracked";
  if (files.length === 0 && keepsTracked) return work(command);

  return withScratchIndex(async (env) => {
    if (keepsTracked) await copyIndex(repository, env.GIT_INDEX_FILE);
    // An entry without stat data makes git read the file, and needs no object to be written.
    const entries = files.map(
      ({ raw }) => `100644 ${EMPTY_BLOBS[repository.objectFormat]}\t${raw}\0`,
    );
    const input = Buffer.from(entries.join(""), "latin1");
    await git(repository, ["update-index", "-z", "--index-info"], { env, input });
    return work({ ...command, options: { env } });
  });
}

/**
 * `git commit -a` and `git commit PATH` stage into an index of their own, and name it to their
 * hooks. The usual index would show such a commit as empty.
 */
export async function indexBeingCommitted({ root, gitDir }: Repository): Promise<GitOptions> {
  const named = process.env.GIT_INDEX_FILE;
  const index = named && (await realpath(resolve(root, named)).catch(ignoreMissing));
  const isOurs = index && dirname(index) === (await realpath(gitDir));
  return isOurs ? { env: { GIT_INDEX_FILE: index } } : {};
}

function isOnDisk({ head }: Comparison): boolean {
  return head === "worktree" || head === "untracked";
}

function plumbing(comparison: Comparison): string[] {
  const { base, head } = comparison;
  if (isOnDisk(comparison)) return ["diff-index", base];
  if (head === "index") return ["diff-index", "--cached", "--ita-invisible-in-index", base];
  return ["diff-tree", "-r", base, head];
}

/** `raw` has one character for each byte, so a name that is not UTF-8 goes back to git unharmed. */
async function listOthers(repository: Repository): Promise<{ path: string; raw: string }[]> {
  const output = await gitBytes(repository, ["ls-files", "--others", "--exclude-standard", "-z"]);
  const names = output.toString("latin1").split("\0").slice(0, -1);
  return names.map((raw) => ({ raw, path: readablePath(raw) }));
}
