import { parentOf, withAncestors } from "../helpers/snapshot/base/paths.ts";
import { isUnusual, type Snapshot, writeManifest } from "../helpers/snapshot/objects/manifest.ts";
import { writePack } from "../helpers/snapshot/objects/packs.ts";
import { editTree, type TreeEdits } from "../helpers/snapshot/objects/tree-paths.ts";
import { fileOf, isFolder } from "../helpers/snapshot/objects/tree.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { isSameState, SnapshotView, type UndoManifest } from "../history/snapshot-view.ts";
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

/**
 * The files as they are now, with all that the steps replace, even if it is ignored or too large.
 * What an undo reads goes into one pack, because one flush for each object would take seconds on a Mac.
 */
export async function saveUndoPoint(
  store: Store,
  now: SnapshotView,
  steps: Step[],
): Promise<Snapshot> {
  const inTree = steps.filter(({ path }) => !now.isIgnored(path));
  const snapshot = {
    tree: treeOfSide(store, now, inTree, "from"),
    manifest: writeManifest(store, undoManifest(now, steps)),
  };
  const view = new SnapshotView(store, snapshot);
  const paths = new Set(steps.flatMap(({ path }) => withAncestors(path)));
  const ids = [...paths].flatMap((path) => (view.get(path) ?? view.getIgnored(path))?.id ?? []);
  // To search for deltas would take far longer than the flushes that the pack saves.
  await writePack(store, new Set([snapshot.tree, snapshot.manifest, ...ids]), [
    "--window=0",
    "--compression=1",
  ]);
  return snapshot;
}

function undoManifest(now: SnapshotView, steps: Step[]): UndoManifest {
  const modes = new Map(now.manifest.modes);
  const bareFolders = new Set(now.manifest.bareFolders);
  const skipped = new Map(now.manifest.skipped.map((entry) => [entry.path, entry]));
  for (const { path, from } of steps) {
    modes.delete(path);
    if (!from) continue;
    const { mode, size, mtimeMs } = from.signature;
    if (now.isIgnored(path) && !isFolder(from)) {
      skipped.set(path, { path, reason: "ignored", mode, size, mtimeMs, id: from.id });
    } else if (isUnusual(mode, now.manifest.umask)) {
      modes.set(path, from.permissions);
    }
    const folders = withAncestors(isFolder(from) ? path : parentOf(path));
    for (const folder of folders) if (folder !== "" && !now.get(folder)) bareFolders.add(folder);
  }
  return {
    ...now.manifest,
    modes: [...modes],
    bareFolders: [...bareFolders],
    skipped: [...skipped.values()],
    restored: steps.map(({ path, to }) => [path, to?.id ?? null]),
  };
}
