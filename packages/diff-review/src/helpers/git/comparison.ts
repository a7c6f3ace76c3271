// Generated copy of packages/helpers/src/git/comparison.ts. Edit that file and run `pnpm sync`.
import { cp, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ignoreMissing } from "@pugi/host/errors";
import type { Repository } from "./repository.ts";
import { git, gitBytes, type GitOptions, literalPath } from "./run.ts";

/** Two states of the files. `base` is the id of a commit or tree; so is `head`, unless named. */
export interface Comparison {
  base: string;
  head: "worktree" | "index" | (string & {});
}

export interface DiffCommand {
  /** The git arguments that make this comparison, with these flags, limited to these paths. */
  args(flags: string[], paths?: string[]): string[];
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
  leaveOutUntracked: (path: string) => boolean = () => false,
): Promise<Result> {
  const others = comparison.head === "worktree" ? await listOthers(repository) : [];
  const files = others.filter(({ path }) => !path.endsWith("/") && !leaveOutUntracked(path));
  const command: DiffCommand = {
    args: (flags, paths = []) => [
      ...plumbing(comparison),
      ...DIFF_FLAGS,
      ...flags,
      "--",
      ...paths.map(literalPath),
    ],
    options: comparison.head === "index" ? await indexBeingCommitted(repository) : {},
    untracked: new Set(files.map(({ path }) => path)),
    nestedRepositories: others.map(({ path }) => path).filter((path) => path.endsWith("/")),
  };
  if (files.length === 0) return work(command);

  const folder = await mkdtemp(join(tmpdir(), "pugi-index-"));
  try {
    const env = { GIT_INDEX_FILE: join(folder, "index") };
    // Git trusts an entry's stat data only if it is older than the index, so the time must stay.
    const index = join(repository.gitDir, "index");
    await cp(index, env.GIT_INDEX_FILE, { preserveTimestamps: true }).catch(ignoreMissing);
    // An entry without stat data makes git read the file, and needs no object to be written.
    const entries = files.map(
      ({ raw }) => `100644 ${EMPTY_BLOBS[repository.objectFormat]}\t${raw}\0`,
    );
    const input = Buffer.from(entries.join(""), "latin1");
    await git(repository, ["update-index", "-z", "--index-info"], { env, input });
    return await work({ ...command, options: { env } });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * `git commit -a` and `git commit PATH` stage into an index of their own, and name it to their
 * hooks. The usual index would show such a commit as empty.
 */
async function indexBeingCommitted({ root, gitDir }: Repository): Promise<GitOptions> {
  const named = process.env.GIT_INDEX_FILE;
  const index = named && (await realpath(resolve(root, named)).catch(ignoreMissing));
  const isOurs = index && dirname(index) === (await realpath(gitDir));
  return isOurs ? { env: { GIT_INDEX_FILE: index } } : {};
}

function plumbing({ base, head }: Comparison): string[] {
  if (head === "worktree") return ["diff-index", base];
  if (head === "index") return ["diff-index", "--cached", "--ita-invisible-in-index", base];
  return ["diff-tree", "-r", base, head];
}

/** `raw` has one character for each byte, so a name that is not UTF-8 goes back to git unharmed. */
async function listOthers(repository: Repository): Promise<{ path: string; raw: string }[]> {
  const output = await gitBytes(repository, ["ls-files", "--others", "--exclude-standard", "-z"]);
  const names = output.toString("latin1").split("\0").slice(0, -1);
  return names.map((raw) => ({ raw, path: Buffer.from(raw, "latin1").toString() }));
}
