import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "@pugi/toolkit/errors";
import { pathInside } from "@pugi/toolkit/paths";
import {
  diskPath,
  displayPath,
  lastName,
  pathKeyOf,
  type RawPath,
  rawPath,
  withAncestors,
} from "../helpers/snapshot/base/paths.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import { describeSkip } from "../helpers/snapshot/left-out.ts";
import type { Snapshot } from "../helpers/snapshot/objects/manifest.ts";
import { type Store, withLock } from "../helpers/snapshot/store/store.ts";
import { takeSnapshot } from "../helpers/snapshot/worker.ts";
import { SnapshotView } from "../history/snapshot-view.ts";
import { spellingLookup } from "../history/spelling.ts";

/**
 * The paths that the user named, from the top of the worktree. One
 * that a restore could neither bring back nor delete is refused, or it would pass for unchanged.
 */
export async function namedPaths(
  store: Store,
  target: Snapshot,
  cwd: string,
  words: string[],
): Promise<RawPath[]> {
  if (words.length === 0) return [];
  const key = pathKeyOf(store.worktree);
  const then = new SnapshotView(store, target);
  const spellingThen = spellingLookup(store, then, key);
  const paths = words
    .map((word) => locate(store, cwd, word))
    .map((path) => spellingThen(path) ?? path);

  const absent = paths.filter((path) => {
    return path !== "" && !then.get(path) && !then.getIgnored(path) && !then.restored.has(path);
  });
  if (absent.length > 0) {
    const now = new SnapshotView(store, await withLock(store, () => takeSnapshot(store)));
    const spellingNow = spellingLookup(store, now, key);
    for (const path of absent) refuseUnlessNew(store, spellingNow(path) ?? path, then, now);
  }
  return paths;
}

function locate(store: Store, cwd: string, word: string): RawPath {
  const inside = pathInside(store.worktree, resolve(realpathSync.native(cwd), word));
  // An empty word, as from an unset variable, must not come to mean the whole folder.
  if (word !== "" && inside !== undefined) return rawPath(inside);
  throw new UsageError(
    `"${word}" is not a path in ${store.worktree}.`,
    "Name a file or folder in it.",
  );
}

function refuseUnlessNew(store: Store, path: RawPath, then: SnapshotView, now: SnapshotView): void {
  const name = displayPath(path);
  if (withAncestors(path).some((ancestor) => lastName(ancestor) === ".git")) {
    throw new UsageError(
      `${name} is git's own, and no checkpoint holds it.`,
      "Use git to take back commits, branches or the index.",
    );
  }
  const skipped = then.skipping(path) ?? now.skipping(path);
  if (skipped) {
    throw new UsageError(
      `The checkpoint does not hold ${name} (${describeSkip(skipped.reason)}).`,
      "Rewind can neither bring it back nor delete it.",
    );
  }
  if (now.get(path)) return;
  if (tryLstat(diskPath(store.worktree, path))) {
    throw new UsageError(
      `${name} is reached through a link, and no checkpoint has that name.`,
      "Give its real path.",
    );
  }
  throw new UsageError(`${name} is neither in the checkpoint nor on the disk.`, "Check the path.");
}
