import type { LogEntry } from "../log/entry.ts";
import type { RelatedCommit } from "../log/follow-files.ts";
import { isTitledAsFix } from "../log/titles.ts";
import { isSearched } from "../text/searched-paths.ts";
import { MAX_FILES_ELSEWHERE } from "./thresholds.ts";

/** What a past commit's title and list of files say about it, before any patch is read. */
export interface CommitFacts {
  titledAsFix: boolean;
  /** The change touches every searched file that the commit edited. */
  isCovered: boolean;
  /** Undoing only a part of it is worth a hint. */
  partsMatter: boolean;
}

interface Summary {
  titledAsFix: boolean;
  edited: string[];
}

/** A scan asks about one commit for each later commit to the same file. */
const summaries = new WeakMap<LogEntry, Summary>();

/** `undefined` for a commit that no patch could turn into a match, such as the very first. */
export function factsOf({ entry, names }: RelatedCommit): CommitFacts | undefined {
  if (entry.parent === "") return undefined;
  const { titledAsFix, edited } = summaries.get(entry) ?? summarise(entry);
  const elsewhere = edited.filter((path) => !names.has(path)).length;
  const isCovered = elsewhere === 0;
  // Deleting any file that has not been edited since it was created would undo its commit.
  if (!titledAsFix && (!isCovered || edited.length === 0)) return undefined;
  return { titledAsFix, isCovered, partsMatter: titledAsFix && elsewhere <= MAX_FILES_ELSEWHERE };
}

function summarise(entry: LogEntry): Summary {
  // A file that the commit created does not count: it does nothing once nothing refers to it.
  const created = new Set(entry.created);
  const edited = entry.paths.filter((path) => !created.has(path) && isSearched(path));
  const summary = { titledAsFix: isTitledAsFix(entry), edited };
  summaries.set(entry, summary);
  return summary;
}
