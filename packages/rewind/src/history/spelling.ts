import { MODES } from "../helpers/git/modes.ts";
import { childPath, parentOf, type PathKey, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { isFolder, Tree } from "../helpers/snapshot/objects/tree.ts";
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
    const entry = folder === "" ? { mode: MODES.tree, id: view.tree } : view.get(folder);
    if (!entry || !isFolder(entry)) return;
    for (const { name } of new Tree(store, entry.id)) {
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
