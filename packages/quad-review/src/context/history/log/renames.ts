// To see that a file was renamed and edited at once, git must compare the contents of all that a
// commit adds and deletes. That is slow, and a download in a partial clone, so it is done on demand.

import { beforeDeadline, gitRecords, SEPARATOR } from "../../../change/git-records.ts";
import { prefetchBlobs } from "../../../change/partial-clone.ts";
import type { Repository } from "../../../helpers/git/repository.ts";
import { entryFormat, type LogEntry, parseEntry } from "./entry.ts";

/** The commits that may have renamed these files, under any name that they may have had. */
export function possibleRenames(entries: LogEntry[], paths?: string[]): LogEntry[] {
  if (!paths) return entries.filter((entry) => entry.maybeRenamed);
  const followed = new Set(paths);
  return entries.filter(({ renames = [], created = [], maybeRenamed }) => {
    for (const [path, oldPath] of renames) if (followed.has(path)) followed.add(oldPath);
    if (!maybeRenamed) return false;
    if (!created.some((path) => followed.has(path))) {
      return maybeRenamed.some((path) => followed.has(path));
    }
    for (const path of maybeRenamed) followed.add(path);
    return true;
  });
}

/** Fills in the renames of these entries, as far as the deadline allows. */
export async function detectRenames(
  repository: Repository,
  entries: LogEntry[],
  deadline?: AbortSignal,
): Promise<void> {
  if (entries.length === 0) return;
  const pairs = entries.map(({ commit, parent }) => `${commit} ${parent}\n${SEPARATOR}`).join("");
  await beforeDeadline(repository, deadline, (timed) =>
    prefetchBlobs(timed, pairs, ["--diff-filter=AD"]),
  );

  const byCommit = new Map(entries.map((entry) => [entry.commit, entry]));
  const input = entries.map(({ commit }) => `${commit}\n`).join("");
  const args = ["log", ...entryFormat("-M"), "--no-walk=unsorted", "--stdin", "--"];
  for await (const record of gitRecords(repository, args, { input, deadline })) {
    if (record.length === 0) continue;
    const { commit, paths, created, renames } = parseEntry(record);
    Object.assign(byCommit.get(commit) ?? {}, { paths, created, renames, maybeRenamed: undefined });
  }
}
