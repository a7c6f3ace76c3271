import { readTitle, type Title } from "./titles.ts";

/** A commit, and the files in which it differs from its first parent. */
export interface LogEntry extends Title {
  commit: string;
  /** Empty for a first commit, and for the boundary of a shallow clone. */
  parent: string;
  date: string;
  paths: string[];
  /** Those of the paths that it added. */
  created?: string[];
  /** For each file that it renamed, the new path and the old. */
  renames?: [string, string][];
}

/** The flags that make `git log` print what `parseEntry` reads, after a separator. */
export function entryFormat(separator: string): string[] {
  const format = `--format=${separator}%b%x00%H%x00%P%x00%cs%x00%s`;
  return ["--diff-merges=first-parent", "--name-status", "-M", "-l5000", "-z", format];
}

export function parseEntry(record: Buffer): LogEntry {
  // A part of a string keeps all of it in memory, so the long body is decoded apart from the rest.
  const bodyEnd = record.indexOf(0);
  const body = record.toString("utf8", 0, bodyEnd);
  const rest = record.toString("utf8", bodyEnd + 1);
  const [commit = "", parents = "", date = "", subject = "", ...fields] = rest.split("\0");
  const [parent = ""] = parents.split(" ");
  const entry: LogEntry = { commit, parent, date, ...readTitle(subject, body), paths: [] };
  for (let index = 0; index < fields.length - 1; index += 2) {
    const [status = "", path = "", renamedTo = ""] = fields.slice(index, index + 3);
    if (status.includes("R")) {
      entry.paths.push(renamedTo);
      (entry.renames ??= []).push([renamedTo, path]);
      index++;
    } else {
      entry.paths.push(path);
      if (status.includes("A")) (entry.created ??= []).push(path);
    }
  }
  return entry;
}
