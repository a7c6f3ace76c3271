import { emptyTree, type Repository } from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import type { Target } from "./target.ts";

/** One of the change's own commits. */
export interface OwnCommit {
  id: string;
  title: string;
  message: string;
  paths: string[];
}

const MAX_COMMITS = 500;

/** Oldest first. */
export async function readOwnCommits(repository: Repository, target: Target): Promise<OwnCommit[]> {
  const range = ownRange(repository, target);
  if (range === undefined) return [];
  const flags = [
    "--format=%x00%x00%H%n%s%n%B",
    "--name-only",
    "--no-renames",
    "--no-relative",
    "-z",
  ];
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
      const [header = "", ...paths] = record.split("\0");
      const [id = "", title = "", ...lines] = header.split("\n");
      return {
        id,
        title,
        message: lines.join("\n"),
        paths: paths.map((path) => path.replace(/^\n/, "")),
      };
    });
}

/** The change's own commits as a range for git, or `undefined` when it has none. */
export function ownRange(repository: Repository, { base, headCommit }: Target): string | undefined {
  if (headCommit === undefined || headCommit === base) return undefined;
  return base === emptyTree(repository) ? headCommit : `${base}..${headCommit}`;
}
