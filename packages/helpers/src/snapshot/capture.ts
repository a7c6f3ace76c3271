import type { RawPath } from "./base/paths.ts";
import { readManifest, type Skipped, type Snapshot } from "./objects/manifest.ts";
import { editTree, treeLookup } from "./objects/tree-paths.ts";
import { fileOf } from "./objects/tree.ts";
import { lease } from "./store/pins.ts";
import { type Store, withLock } from "./store/store.ts";
import { takeSnapshot } from "./worker.ts";

/** The files as they are now, with no checkpoint recorded. The tree is kept for a day. */
export function capture(store: Store): Promise<Snapshot & { skipped: Skipped[] }> {
  return withLock(store, async () => {
    const { tree, manifest } = await takeSnapshot(store);
    await lease(store, { tree, manifest });
    return { tree, manifest, skipped: readManifest(store, manifest).skipped };
  });
}

/** `base` with each of these files as it is in the tree `from`, or removed if `from` lacks it. */
export function composeTree(
  store: Store,
  base: string,
  from: string,
  paths: RawPath[],
): Promise<string> {
  return withLock(store, async () => {
    const find = treeLookup(store, from);
    const edits = new Map(paths.map((path) => [path, fileOf(find(path))]));
    const tree = editTree(store, base, edits);
    await lease(store, { tree });
    return tree;
  });
}
