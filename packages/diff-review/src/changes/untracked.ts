import { join } from "node:path";
import { LIMITS } from "../helpers/snapshot/base/limits.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import { type FileDiff, skippedFile } from "./file.ts";
import { findLargeFolders } from "./large-folders.ts";

export interface FilteredFiles {
  unread: Set<string>;
  /** The entries that are listed in their place. */
  placeholders: FileDiff[];
}

/** Picks out large folders of untracked files, and files too large for a checkpoint. */
export function filterUntracked(
  root: string,
  paths: string[],
  opened: ReadonlySet<string>,
): FilteredFiles {
  const additions = paths.map((path) => ({ path, files: 1 }));
  const largeFolders = findLargeFolders(additions, opened);
  const unread = new Set<string>();
  const large: FileDiff[] = [];
  for (const path of paths) {
    if (largeFolders.folderOf(path) !== undefined) {
      unread.add(path);
    } else if ((tryLstat(join(root, path))?.size ?? 0) > LIMITS.untrackedFileBytes) {
      unread.add(path);
      large.push(skippedFile(path, "too large to compare"));
    }
  }
  return { unread, placeholders: [...large, ...largeFolders.folders] };
}
