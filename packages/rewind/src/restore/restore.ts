import { messageOf, UserError } from "@pugi/toolkit/errors";
import { BlobWriter } from "../helpers/snapshot/objects/blobs.ts";
import type { Snapshot } from "../helpers/snapshot/objects/manifest.ts";
import { fileOf } from "../helpers/snapshot/objects/tree.ts";
import { type Checkpoint, recordCheckpoint } from "../helpers/snapshot/store/log.ts";
import { pin } from "../helpers/snapshot/store/pins.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { takeSnapshot } from "../helpers/snapshot/worker.ts";
import { readIgnored } from "../history/ignored.ts";
import { SnapshotView } from "../history/snapshot-view.ts";
import { applySteps, type Failure, foldersOf } from "./apply.ts";
import { closeJournal, flushIntent, writeJournal } from "./journal.ts";
import { type PlanInputs, Planner, type RestorePlan, type Step } from "./plan.ts";
import { describePlan, type Preview } from "./preview.ts";
import { withRepair } from "./repair.ts";
import type { RestoreRequest } from "./scope.ts";
import { StagingFile } from "./staging.ts";
import { saveUndoPoint } from "./undo-point.ts";
import { WorkingTree } from "./working-tree.ts";

export interface RestoreResult {
  preview: Preview;
  /** Absent when no file had to change. */
  undoPoint?: Checkpoint;
  failures: Failure[];
}

/** What `restore` would do. Nothing in the worktree changes. */
export function previewRestore(store: Store, request: RestoreRequest): Promise<Preview> {
  return withRepair(store, async () => {
    const { inputs, plan } = await makePlan(store, request, new BlobWriter(store));
    return describePlan(inputs, plan);
  });
}

/** Brings the files back to a checkpoint. With `approved`, only paths in that preview may change. */
export function restore(
  store: Store,
  request: RestoreRequest,
  approved?: Preview,
): Promise<RestoreResult> {
  return withRepair(store, async () => {
    // The store's copies of the files to be replaced are checked, so older damage to it cannot cost a byte.
    const blobs = new BlobWriter(store, { verify: true });
    const { inputs, plan } = await makePlan(store, request, blobs, approved);
    const { steps } = plan;
    if (steps.length === 0) {
      await closeJournal(store, request.target.id);
      return { preview: await describePlan(inputs, plan), failures: [] };
    }

    const stage = new StagingFile(store);
    try {
      const jobs = [
        stage.fill(new Set(steps.flatMap(({ to }) => fileOf(to)?.id ?? []))),
        describePlan(inputs, plan),
        saveUndoPoint(store, inputs.now, steps),
      ] as const;
      // Each runs a git of its own, and none may outlive the lock because another failed.
      await Promise.allSettled(jobs);
      const [, preview, snapshot] = await Promise.all(jobs);
      store.signal?.throwIfAborted();
      return { preview, ...(await applyWithJournal(store, request, snapshot, steps, stage)) };
    } finally {
      stage.close();
    }
  });
}

async function makePlan(
  store: Store,
  request: RestoreRequest,
  blobs: BlobWriter,
  approved?: Preview,
): Promise<{ inputs: PlanInputs; plan: RestorePlan }> {
  try {
    const target = new SnapshotView(store, request.target);
    const now = new SnapshotView(store, await takeSnapshot(store));
    const disk = new WorkingTree(store, now, blobs);
    const inputs = {
      store,
      request,
      target,
      now,
      disk,
      ignored: await readIgnored(store, request.target),
      approved: approved && new Set(approved.paths),
    };
    return { inputs, plan: await new Planner(inputs).plan() };
  } finally {
    blobs.close();
  }
}

/** The undo point and the intent are safe on the disk before the first file changes. */
async function applyWithJournal(
  store: Store,
  request: RestoreRequest,
  snapshot: Snapshot,
  steps: Step[],
  stage: StagingFile,
): Promise<Omit<RestoreResult, "preview">> {
  const { target, selection, firstUndoPoint } = request;
  const undoPoint = await recordCheckpoint(store, { moment: "undo", label: target.id }, snapshot);
  const undoTarget = firstUndoPoint ?? undoPoint;
  const draftName = `.rewind-${undoPoint.id}`;
  const underWay = { target: target.id, selection, draftName, folders: foldersOf(steps) };
  await pin(store, "rewind/undo", undoTarget);
  await pin(store, "rewind/target", target);
  await writeJournal(store, { undo: undoTarget.id, underWay });
  flushIntent(store);

  let failures: Failure[];
  try {
    failures = applySteps({ worktree: store.worktree, stage, draftName }, steps);
  } catch (cause) {
    throw new UserError(
      `The restore stopped part way (${messageOf(cause)}), and every file is whole.`,
      "Free some disk space, then run `rewind finish` to continue or `rewind undo` to go back.",
      { cause },
    );
  }
  await writeJournal(store, { undo: undoTarget.id });
  return { undoPoint, failures };
}
