import { withAncestors } from "../helpers/snapshot/base/paths.ts";
import { loosePath } from "../helpers/snapshot/objects/loose.ts";
import { isUnusual, type Snapshot, writeManifest } from "../helpers/snapshot/objects/manifest.ts";
import { editTree, type TreeEdits } from "../helpers/snapshot/objects/tree-paths.ts";
import type { TreeEntry } from "../helpers/snapshot/objects/tree.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import {
  isFolder,
  isSameState,
  SnapshotView,
  type UndoManifest,
} from "../history/snapshot-view.ts";
import { flush } from "./journal.ts";
import type { Step } from "./plan.ts";

/** The tree of the files before the steps, or after them. */
export function treeOfSide(
  store: Store,
  now: SnapshotView,
  steps: Step[],
  side: "from" | "to",
): string {
  const edits: TreeEdits = new Map();
  for (const step of steps) {
    const file = fileOf(step[side]);
    if (!isSameState(file, fileOf(now.get(step.path)))) edits.set(step.path, file);
  }
  return edits.size === 0 ? now.tree : editTree(store, now.tree, edits);
}

export function fileOf<Entry extends TreeEntry>(entry: Entry | undefined): Entry | undefined {
  return isFolder(entry) ? undefined : entry;
}

/** The files as they are now, with all that the steps replace, even if it is ignored or too large. */
export function saveUndoPoint(store: Store, now: SnapshotView, steps: Step[]): Snapshot {
  const snapshot = composeUndoPoint(store, now, steps);
  flush(undoObjects(store, snapshot, steps));
  return snapshot;
}

function composeUndoPoint(store: Store, now: SnapshotView, steps: Step[]): Snapshot {
  const stepped = new Set(steps.map(({ path }) => path));
  const { modes, bareFolders, umask } = now.manifest;
  const manifest: UndoManifest = {
    ...now.manifest,
    modes: modes.filter(([path]) => !stepped.has(path)),
    bareFolders: [...bareFolders],
    restored: steps.map(({ path, to }) => [path, to?.id ?? null]),
  };
  for (const { path, from } of steps) {
    if (from && isUnusual(from.signature.mode, umask)) {
      manifest.modes.push([path, from.permissions]);
    }
    if (isFolder(from) && !now.get(path)) manifest.bareFolders.push(path);
  }
  return { tree: treeOfSide(store, now, steps, "from"), manifest: writeManifest(store, manifest) };
}

/** The objects that an undo of these steps reads. */
function undoObjects(store: Store, undoPoint: Snapshot, steps: Step[]): string[] {
  const state = new SnapshotView(store, undoPoint);
  const paths = new Set(steps.flatMap(({ path }) => withAncestors(path)));
  const ids = [...paths].flatMap((path) => state.get(path)?.id ?? []);
  return [undoPoint.tree, undoPoint.manifest, ...ids].map((id) => loosePath(store, id));
}
