import { join } from "node:path";
import type { Repository } from "../helpers/git/repository.ts";
import { LIMITS } from "../helpers/snapshot/base/limits.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import { type FileDiff, skippedFile, withheldFile } from "./file.ts";
import { ignoredAtHead } from "./ignored.ts";
import { findLargeFolders } from "./large-folders.ts";

export interface FilteredFiles {
  unread: Set<string>;
  /** The entries that are listed in their place. */
  placeholders: FileDiff[];
}

/** Picks out the files that were ignored until now. For a screen, which has `opened`, also the large. */
export async function filterUntracked(
  repository: Repository,
  paths: string[],
  opened?: ReadonlySet<string>,
): Promise<FilteredFiles> {
  const large = opened && filterLarge(repository.root, paths, opened);
  const unasked = paths.filter((path) => !large?.unread.has(path) && !opened?.has(path));
  const withheld = await ignoredAtHead(repository, unasked);
  return {
    unread: new Set([...(large?.unread ?? []), ...withheld]),
    placeholders: [...withheld.map(withheldFile), ...(large?.placeholders ?? [])],
  };
}

/** Picks out large folders of untracked files, and files too large for a checkpoint. */
function filterLarge(root: string, paths: string[], opened: ReadonlySet<string>): FilteredFiles {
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
