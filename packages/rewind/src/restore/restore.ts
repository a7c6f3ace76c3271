import { messageOf, UserError } from "@pugi/toolkit/errors";
import { displayPath } from "../helpers/snapshot/base/paths.ts";
import { BlobWriter } from "../helpers/snapshot/objects/blobs.ts";
import type { Snapshot } from "../helpers/snapshot/objects/manifest.ts";
import { type Checkpoint, logPath, recordCheckpoint } from "../helpers/snapshot/store/log.ts";
import { pin } from "../helpers/snapshot/store/pins.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { takeSnapshot } from "../helpers/snapshot/worker.ts";
import { SnapshotView } from "../history/snapshot-view.ts";
import { applySteps, foldersOf } from "./apply.ts";
import { closeJournal, flush, journalPath, writeJournal } from "./journal.ts";
import { type PathSelection, Planner, type RestorePlan, type Step } from "./plan.ts";
import { describePlan, type Preview } from "./preview.ts";
import { withRepair } from "./repair.ts";
import { StagingFile } from "./staging.ts";
import { fileOf, saveUndoPoint } from "./undo-point.ts";
import { WorkingTree } from "./working-tree.ts";

export interface RestoreRequest {
  target: Checkpoint;
  selection: PathSelection;
  /** The undo point of an interrupted restore that this one finishes. It stays the way back. */
  firstUndoPoint?: Checkpoint;
}

export interface RestoreResult {
  preview: Preview;
  /** Absent when no file had to change. */
  undoPoint?: Checkpoint;
}

/** What `restore` would do. Nothing in the worktree changes. */
export function previewRestore(store: Store, request: RestoreRequest): Promise<Preview> {
  return withRepair(store, async () => {
    const { now, plan } = await makePlan(store, request, new BlobWriter(store));
    return describePlan(store, request.target, now, plan);
  });
}

/** Brings the files back to a checkpoint. With `approved`, only paths in that preview may change. */
export function restore(
  store: Store,
  request: RestoreRequest,
  approved?: Preview,
): Promise<RestoreResult> {
  return withRepair(store, async () => {
    // The store's copies of the dropped files are checked, so older damage to it cannot cost a byte.
    const { now, plan } = await makePlan(store, request, new BlobWriter(store, { verify: true }));
    if (approved) refuseUnapproved(plan, approved);

    const preview = await describePlan(store, request.target, now, plan);
    if (plan.steps.length === 0) {
      await closeJournal(store, request.target.id);
      return { preview };
    }

    const stage = new StagingFile(store);
    try {
      await stage.fill(new Set(plan.steps.flatMap(({ to }) => fileOf(to)?.id ?? [])));
      const snapshot = saveUndoPoint(store, now, plan.steps);
      store.signal?.throwIfAborted();
      const undoPoint = await applyWithJournal(store, request, snapshot, plan.steps, stage);
      return { preview, undoPoint };
    } finally {
      stage.close();
    }
  });
}

async function makePlan(
  store: Store,
  request: RestoreRequest,
  blobs: BlobWriter,
): Promise<{ now: SnapshotView; plan: RestorePlan }> {
  try {
    const target = new SnapshotView(store, request.target);
    const now = new SnapshotView(store, await takeSnapshot(store));
    const planner = new Planner(new WorkingTree(store, now, blobs), now, target, request.selection);
    return { now, plan: await planner.plan() };
  } finally {
    blobs.close();
  }
}

function refuseUnapproved({ steps }: RestorePlan, approved: Preview): void {
  const shown = new Set(approved.paths);
  const unapproved = steps.find(({ path }) => !shown.has(path));
  if (!unapproved) return;
  throw new UserError(
    `${displayPath(unapproved.path)} changed after the preview, so nothing was restored.`,
    "Try again to see a new preview.",
  );
}

/** The undo point and the intent are safe on the disk before the first file changes. */
async function applyWithJournal(
  store: Store,
  request: RestoreRequest,
  snapshot: Snapshot,
  steps: Step[],
  stage: StagingFile,
): Promise<Checkpoint> {
  const { target, selection, firstUndoPoint } = request;
  const undoPoint = await recordCheckpoint(store, { moment: "undo", label: target.id }, snapshot);
  const undoTarget = firstUndoPoint ?? undoPoint;
  const draftName = `.rewind-${undoPoint.id}`;
  const underWay = { target: target.id, selection, draftName, folders: foldersOf(steps) };
  await pin(store, "rewind/undo", undoTarget);
  await pin(store, "rewind/target", target);
  await writeJournal(store, { undo: undoTarget.id, underWay });
  flush([logPath(store, undefined), journalPath(store)]);

  try {
    applySteps({ worktree: store.worktree, stage, draftName }, steps);
  } catch (cause) {
    throw new UserError(
      `The restore stopped part way (${messageOf(cause)}), and every file is whole.`,
      "Fix that, then run `rewind finish` to continue or `rewind undo` to go back.",
      { cause },
    );
  }
  await writeJournal(store, { undo: undoTarget.id });
  return undoPoint;
}
