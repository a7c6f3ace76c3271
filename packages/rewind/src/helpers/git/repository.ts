// Generated copy of packages/helpers/src/git/repository.ts. Edit that file and run `pnpm sync`.
import { resolve } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { git, GitError, type GitContext } from "./run.ts";

export interface Repository extends GitContext {
  gitDir: string;
  /** Differs from `gitDir` in a linked worktree. */
  commonDir: string;
  isShallow: boolean;
  objectFormat: "sha1" | "sha256";
}

const OLDEST_GIT = "2.31";
/** New in that release. An older git prints it back, so the check needs no call of its own. */
const ABSOLUTE_PATHS = "--path-format=absolute";

const EMPTY_TREES = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};

/** The repository that `cwd` is in, or `undefined` when it is in none. */
export async function findRepository(
  cwd: string,
  signal?: AbortSignal,
): Promise<Repository | undefined> {
  const questions = [
    ABSOLUTE_PATHS,
    "--show-toplevel",
    "--absolute-git-dir",
    "--git-common-dir",
    "--is-shallow-repository",
    "--show-object-format",
  ];
  try {
    const answer = await git({ root: cwd, signal }, ["rev-parse", ...questions]);
    if (answer.startsWith(ABSOLUTE_PATHS)) throw await tooOld(cwd);
    const [root = "", gitDir = "", commonDir = "", shallow, format] = answer.split("\n");
    return {
      // Git writes `C:/project` where Node writes `C:\project`.
      root: resolve(root),
      signal,
      gitDir: resolve(gitDir),
      commonDir: resolve(commonDir),
      isShallow: shallow === "true",
      objectFormat: format === "sha256" ? "sha256" : "sha1",
    };
  } catch (error) {
    if (error instanceof GitError && error.stderr.includes("not a git repository")) {
      return undefined;
    }
    throw error;
  }
}

async function tooOld(root: string): Promise<UserError> {
  const version = (await git({ root }, ["version"])).trim();
  return new UserError(
    `The git on PATH is too old (${version}).`,
    `Install git ${OLDEST_GIT} or later.`,
  );
}

export async function openRepository(cwd: string, signal?: AbortSignal): Promise<Repository> {
  const repository = await findRepository(cwd, signal);
  if (repository) return repository;
  throw new UserError(`${cwd} is not in a git repository.`, "Run this in one, or pass --cwd DIR.");
}

/** What a first commit is compared with. */
export function emptyTree(repository: Repository): string {
  return EMPTY_TREES[repository.objectFormat];
}

/** The full id of the commit that a name means, or `undefined` when it means none. */
export async function resolveCommit(
  context: GitContext,
  name: string,
): Promise<string | undefined> {
  const [id] = await resolveCommits(context, [name]);
  return id;
}

export async function resolveCommits(
  context: GitContext,
  names: string[],
): Promise<(string | undefined)[]> {
  // On standard input a name can never be taken for a flag.
  const input = names.map((name) => `${name.replaceAll("\n", " ")}^{commit}\n`).join("");
  const lines = (await git(context, ["cat-file", "--batch-check"], { input })).split("\n");
  return names.map((_, index) => /^([0-9a-f]+) commit \d+$/.exec(lines[index] ?? "")?.[1]);
}

/** Takes commit ids. `undefined` means unrelated histories, or a clone too shallow to tell. */
export async function mergeBase(
  context: GitContext,
  one: string,
  other: string,
): Promise<string | undefined> {
  return (await git(context, ["merge-base", one, other], { answers: [1] })).trim() || undefined;
}

/** Takes a commit id. A first commit has the empty tree; a shallow boundary is an error. */
export async function firstParent(repository: Repository, commit: string): Promise<string> {
  const [headers = ""] = (await git(repository, ["cat-file", "commit", commit])).split("\n\n");
  const parent = /^parent (\w+)$/m.exec(headers)?.[1];
  if (parent === undefined) return emptyTree(repository);
  if (repository.isShallow && !(await resolveCommit(repository, parent))) {
    throw new UserError(
      `This shallow clone lacks the parent of ${commit.slice(0, 12)}.`,
      "Run `git fetch --unshallow` (in GitHub Actions, check out with `fetch-depth: 0`).",
    );
  }
  return parent;
}
