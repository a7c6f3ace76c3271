// Generated copy of packages/helpers/src/snapshot/left-out-folders.ts. Edit that file and run `pnpm sync`.
// A checkpoint does not look inside a folder that it leaves out, or each turn would pay for
// `node_modules`. What changed in one is found when a comparison is asked for, by change times.

import { accessSync, constants, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathInside } from "@pugi/toolkit/paths";
import { childPath, diskPath, displayPath, type RawPath } from "./base/paths.ts";
import { isFolderMode, isForbidden, isGone, tryLstat } from "./base/stat.ts";
import { type LeftOutChange, leftOutChanges } from "./left-out.ts";
import { readManifest, type Snapshot } from "./objects/manifest.ts";
import type { Store } from "./store/store.ts";

export interface LeftOutReport {
  changes: LeftOutChange[];
  /** The folders that were too large to search to the end, and showed no change until then. */
  unchecked: Omit<LeftOutChange, "change">[];
}

interface Search {
  result: "changed" | "same" | "unchecked";
  examined: number;
}

/** `leftOutChanges`, and the folders with a change at any depth. A `to` with no time is the present. */
export async function searchLeftOut(
  store: Store,
  from: Snapshot & { time: number },
  to: Snapshot & { time?: number },
): Promise<LeftOutReport> {
  const changes = leftOutChanges(store, from, to);
  const named = new Set(changes.map(({ path }) => path));
  const storeRoot = realpathSync.native(store.root);
  const folders = readManifest(store, to.manifest).skipped.filter(({ path, mode = 0 }) => {
    if (!isFolderMode(mode) || named.has(path)) return false;
    return pathInside(join(store.worktree, displayPath(path)), storeRoot) === undefined;
  });
  const isBetween = (time: number) => from.time < time && time <= (to.time ?? Infinity);

  const unchecked: LeftOutReport["unchecked"] = [];
  let budget = store.limits.searchedPaths;
  for (const [index, { path, reason }] of folders.entries()) {
    const share = budget / (folders.length - index);
    const { result, examined } = await searchFolder(store, path, isBetween, share);
    budget -= examined;
    if (result === "changed") changes.push({ path, reason, change: "changed", isFolder: true });
    if (result === "unchecked") unchecked.push({ path, reason, isFolder: true });
  }
  return { changes, unchecked };
}

/** Goes breadth first. A deletion shows in the change time of the folder that held the file. */
async function searchFolder(
  store: Store,
  top: RawPath,
  isBetween: (time: number) => boolean,
  limit: number,
): Promise<Search> {
  const folders = [top];
  let examined = 0;
  for (const folder of folders) {
    await nextTurn(undefined, { signal: store.signal });
    for (const name of namesIn(store, folder)) {
      if (examined >= limit) return { result: "unchecked", examined };
      examined++;
      const path = childPath(folder, name);
      const stats = tryLstat(diskPath(store.worktree, path));
      // Times of checkpoints are whole milliseconds.
      if (stats && isBetween(Math.floor(stats.ctimeMs))) return { result: "changed", examined };
      if (stats?.isDirectory()) folders.push(path);
    }
  }
  return { result: "same", examined };
}

/** Git writes to its own folder even when it only reads a repository, so that one does not count. */
function namesIn(store: Store, folder: RawPath): RawPath[] {
  try {
    const place = diskPath(store.worktree, folder);
    accessSync(place, constants.R_OK | constants.X_OK);
    return readdirSync(place, "latin1").filter((name) => name !== ".git");
  } catch (error) {
    if (isGone(error) || isForbidden(error)) return [];
    throw error;
  }
}
