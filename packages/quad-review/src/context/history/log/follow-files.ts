import type { FileChange } from "../../../helpers/git/changes.ts";
import type { LogEntry } from "./entry.ts";

/** A past commit that touched files of the change. */
export interface RelatedCommit {
  entry: LogEntry;
  /** For each of those files, from its path in that commit to its path in the change. */
  names: Map<string, string>;
}

/** The commits that touched the files, newest first, under whatever names they had at the time. */
export function followFiles(
  timeline: LogEntry[],
  files: Pick<FileChange, "path" | "oldPath">[],
  limit = Infinity,
): RelatedCommit[] {
  const followed = new Map(files.map(({ path, oldPath }) => [oldPath ?? path, path]));
  const commits: RelatedCommit[] = [];
  for (const entry of timeline) {
    if (!entry.paths.some((path) => followed.has(path))) continue;
    const names = new Map<string, string>();
    for (const path of entry.paths) {
      const name = followed.get(path);
      if (name !== undefined) names.set(path, name);
    }
    commits.push({ entry, names });
    if (commits.length === limit) break;

    for (const [path, oldPath] of entry.renames ?? []) {
      const name = names.get(path);
      if (name === undefined) continue;
      followed.delete(path);
      followed.set(oldPath, name);
    }
  }
  return commits;
}
