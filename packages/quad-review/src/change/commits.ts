import { emptyTree, type Repository } from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import type { Target } from "./target.ts";

/** One of the change's own commits. */
export interface OwnCommit {
  title: string;
  message: string;
  paths: string[];
}

const MAX_COMMITS = 500;

/** Oldest first. */
export async function readOwnCommits(
  repository: Repository,
  { base, headCommit }: Target,
): Promise<OwnCommit[]> {
  if (headCommit === undefined || headCommit === base) return [];
  const range = base === emptyTree(repository) ? headCommit : `${base}..${headCommit}`;
  const flags = ["--format=%x00%x00%s%x00%B", "--name-only", "--no-renames", "--no-relative", "-z"];
  const output = await git(repository, [
    "log",
    ...flags,
    `-${MAX_COMMITS}`,
    "--reverse",
    range,
    "--",
  ]);
  return output
    .split(/\0{2,}/)
    .filter(Boolean)
    .map((record) => {
      const [title = "", message = "", ...paths] = record.split("\0");
      return { title, message, paths: paths.map((path) => path.replace(/^\n/, "")) };
    });
}
