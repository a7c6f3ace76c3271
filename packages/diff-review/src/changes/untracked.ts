import { join } from "node:path";
import { LIMITS } from "../helpers/snapshot/base/limits.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import { findCrowds } from "./crowds.ts";
import { type FileDiff, skippedFile } from "./file.ts";

export interface Screened {
  unread: Set<string>;
  /** The entries that are listed in their place. */
  standIns: FileDiff[];
}

/** Picks out the crowds among untracked files, and those that a checkpoint would find too large. */
export function screenUntracked(
  root: string,
  paths: string[],
  opened: ReadonlySet<string>,
): Screened {
  const additions = paths.map((path) => ({ path, files: 1 }));
  const crowds = findCrowds(additions, opened);
  const unread = new Set<string>();
  const large: FileDiff[] = [];
  for (const path of paths) {
    if (crowds.holds(path)) {
      unread.add(path);
    } else if ((tryLstat(join(root, path))?.size ?? 0) > LIMITS.untrackedFileBytes) {
      unread.add(path);
      large.push(skippedFile(path, "large"));
    }
  }
  return { unread, standIns: [...large, ...crowds.folders] };
}
