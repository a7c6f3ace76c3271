import { childPath, parentOf, type PathKey, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { subtreeOf, Tree } from "../helpers/snapshot/objects/tree.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { SnapshotView } from "./snapshot-view.ts";

/** Finds how a snapshot spells a path, where the file system ignores letter case or Unicode form. */
export function spellingLookup(
  store: Store,
  view: SnapshotView,
  key: PathKey,
): (path: RawPath) => RawPath | undefined {
  const { bareFolders, skipped } = view.manifest;
  const outsideTree = [...bareFolders, ...skipped.map(({ path }) => path)];
  const spellings = new Map(outsideTree.map((path) => [key(path), path]));
  const indexed = new Set<RawPath>();

  function index(folder: RawPath): void {
    indexed.add(folder);
    for (const { name } of new Tree(
      store,
      folder === "" ? view.tree : subtreeOf(view.get(folder)),
    )) {
      spellings.set(key(childPath(folder, name)), childPath(folder, name));
    }
  }

  return function find(path: RawPath): RawPath | undefined {
    if (path === "") return path;
    const folder = find(parentOf(path));
    if (folder !== undefined && !indexed.has(folder)) index(folder);
    return spellings.get(key(path));
  };
}
