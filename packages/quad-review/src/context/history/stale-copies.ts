// A file that is byte for byte an older version of itself has lost every commit since, even one
// whose lines were rewritten so much that comparing patches gives only a hint.

import type { FileChange } from "../../helpers/git/changes.ts";
import { isFileMode } from "../../helpers/git/modes.ts";
import type { Repository } from "../../helpers/git/repository.ts";
import { git } from "../../helpers/git/run.ts";
import type { LogEntry } from "./log/entry.ts";
import { followFiles } from "./log/follow-files.ts";
import { readReplacedBlobs } from "./log/patches.ts";

/** For each of these files that is a stale copy, the commits that it lacks. */
export async function findStaleCopies(
  repository: Repository,
  changed: FileChange[],
  timeline: LogEntry[],
): Promise<Map<string, Set<LogEntry>>> {
  const files = changed.filter(({ newMode, rawPaths }) => isFileMode(newMode) && !rawPaths);
  const stale = new Map<string, Set<LogEntry>>();
  if (files.length === 0) return stale;

  const commits = followFiles(timeline, files);
  const replaced = await readReplacedBlobs(repository, commits);
  for (const file of files) {
    const id = await blobId(repository, file);
    const last = replaced.findIndex((ids) => ids.includes(id));
    stale.set(file.path, new Set(commits.slice(0, last + 1).map(({ entry }) => entry)));
  }
  return stale;
}

/** Git gives no id to a file that it reads from the working tree. */
async function blobId(repository: Repository, { path, newId }: FileChange): Promise<string> {
  if (!/^0+$/.test(newId)) return newId;
  return (await git(repository, ["hash-object", "--", path])).trim();
}
