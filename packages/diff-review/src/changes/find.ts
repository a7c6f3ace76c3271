import type { Side } from "../helpers/diff/lines.ts";
import type { FileDiff } from "./file.ts";

export type FindFile = (path: string, side: Side) => FileDiff | undefined;

/** The side that a remark on the whole file is about. */
export function mainSide({ entry }: FileDiff): Side {
  return entry.status === "deleted" ? "old" : "new";
}

/**
 * Looks up a file by its name, or else by the name that it had. After `git rm --cached` one name is
 * listed twice: the old side is the deleted file, and the new side is the untracked one.
 */
export function fileFinder(files: FileDiff[]): FindFile {
  const present = new Map<string, FileDiff>();
  const deleted = new Map<string, FileDiff>();
  const renamed = new Map<string, FileDiff>();
  for (const file of files) {
    const { status, oldPath } = file.entry;
    (status === "deleted" ? deleted : present).set(file.path, file);
    if (oldPath !== undefined) renamed.set(oldPath, file);
  }
  return (path, side) => {
    const [first, second] = side === "old" ? [deleted, present] : [present, deleted];
    return first.get(path) ?? second.get(path) ?? renamed.get(path);
  };
}
