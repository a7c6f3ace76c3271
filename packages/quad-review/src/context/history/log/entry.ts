import { SEPARATOR } from "../../../change/git-records.ts";
import { readTitle, type Title } from "./titles.ts";

/** A commit, and the files in which it differs from its first parent. */
export interface LogEntry extends Title {
  commit: string;
  /** Empty for a first commit, and for the boundary of a shallow clone. */
  parent: string;
  isMerge?: true;
  date: string;
  paths: string[];
  /** Those of the paths that it added. */
  created?: string[];
  /** For each file that it renamed, the new path and the old. */
  renames?: [string, string][];
  /** Until renames have been detected: the paths that it deleted, if it also added some. */
  maybeRenamed?: string[];
}

/** The flags that make `git log` print what `parseEntry` reads. `-M100%` reads no file's content. */
export function entryFormat(renames: "-M" | "-M100%"): string[] {
  const format = `--format=${SEPARATOR}%b%x00%H%x00%P%x00%cs%x00%s`;
  return ["--diff-merges=first-parent", "--name-status", renames, "-l5000", "-z", format];
}

export function parseEntry(record: Buffer): LogEntry {
  // A part of a string keeps all of it in memory, so the long body is decoded apart from the rest.
  const bodyEnd = record.indexOf(0);
  const body = record.toString("utf8", 0, bodyEnd);
  const rest = record.toString("utf8", bodyEnd + 1);
  const [commit = "", parents = "", date = "", subject = "", ...fields] = rest.split("\0");
  const [parent = "", otherParent] = parents.split(" ");
  const entry: LogEntry = { commit, parent, date, ...readTitle(subject, body), paths: [] };
  if (otherParent) entry.isMerge = true;
  const deleted: string[] = [];
  for (let index = 0; index < fields.length - 1; index += 2) {
    const [status = "", path = "", renamedTo = ""] = fields.slice(index, index + 3);
    if (status.includes("R")) {
      entry.paths.push(renamedTo);
      (entry.renames ??= []).push([renamedTo, path]);
      index++;
    } else {
      entry.paths.push(path);
      if (status.includes("A")) (entry.created ??= []).push(path);
      if (status.includes("D")) deleted.push(path);
    }
  }
  if (entry.created && deleted.length > 0) entry.maybeRenamed = deleted;
  return entry;
}
