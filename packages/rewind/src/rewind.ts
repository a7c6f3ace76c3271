import { messageOf, UserError } from "@pugi/toolkit/errors";
import { runTask } from "./helpers/snapshot/background.ts";
import { BlobWriter } from "./helpers/snapshot/blobs.ts";
import { type Checkpoint, logPath, recordCheckpoint } from "./helpers/snapshot/checkpoints.ts";
import { shownPath } from "./helpers/snapshot/paths.ts";
import { pin } from "./helpers/snapshot/pins.ts";
import type { Snapshot } from "./helpers/snapshot/scan.ts";
import type { Store } from "./helpers/snapshot/store.ts";
import { describePlan, type Preview } from "./preview/preview.ts";
import { applySteps, foldersOf } from "./restore/apply.ts";
import { withRepair } from "./restore/damage.ts";
import { Disk } from "./restore/disk.ts";
import { flush } from "./restore/flush.ts";
import { journalPath, settleJournal, writeJournal } from "./restore/journal.ts";
import { type Plan, Planner, type Selection, type Step } from "./restore/plan.ts";
import { settleAll } from "./restore/settle.ts";
import { Stage } from "./restore/staging.ts";
import { State } from "./restore/state.ts";
import { fileOf, saveUndoPoint } from "./restore/undo-point.ts";

export interface Request {
  target: Checkpoint;
  selection: Selection;
  /** The undo point of an interrupted restore that this one finishes. It stays the way back. */
  firstUndoPoint?: Checkpoint;
}

export interface Restored {
  preview: Preview;
  /** Absent when no file had to change. */
  undoPoint?: Checkpoint;
}

/** What `restore` would do. Nothing in the worktree changes. */
export function previewRestore(store: Store, request: Request): Promise<Preview> {
  return withRepair(store, async () => {
    const { now, plan } = await makePlan(store, request, new BlobWriter(store));
    return describePlan(store, request.target, now, plan);
  });
}

/** Brings the files back to a checkpoint. With `approved`, only paths in that preview may change. */
export function restore(store: Store, request: Request, approved?: Preview): Promise<Restored> {
  return withRepair(store, async () => {
    // The store's copies of the doomed files are checked, so older damage to it cannot cost a byte.
    const { now, plan } = await makePlan(store, request, new BlobWriter(store, { distrust: true }));
    if (approved) refuseSurprises(plan, approved);

    if (plan.steps.length === 0) {
      await settleJournal(store, request.target.id);
      return { preview: await describePlan(store, request.target, now, plan) };
    }

    const stage = new Stage(store);
    try {
      // The disk flushes the undo point while the two gits start.
      const [snapshot, preview] = await settleAll([
        saveUndoPoint(store, now, plan.steps),
        describePlan(store, request.target, now, plan),
        stage.fill(new Set(plan.steps.flatMap(({ to }) => fileOf(to)?.id ?? []))),
      ]);
      store.signal?.throwIfAborted();
      return { preview, undoPoint: await carryOut(store, request, snapshot, plan.steps, stage) };
    } finally {
      stage.close();
    }
  });
}

async function makePlan(
  store: Store,
  request: Request,
  blobs: BlobWriter,
): Promise<{ now: State; plan: Plan }> {
  try {
    const target = new State(store, request.target);
    const now = new State(store, await runTask("scan", store));
    const planner = new Planner(new Disk(store, now, blobs), now, target, request.selection);
    return { now, plan: await planner.plan() };
  } finally {
    blobs.close();
  }
}

function refuseSurprises({ steps }: Plan, approved: Preview): void {
  const shown = new Set(approved.paths);
  const surprise = steps.find(({ path }) => !shown.has(path));
  if (!surprise) return;
  throw new UserError(
    `${shownPath(surprise.path)} changed after the preview, so nothing was restored.`,
    "Try again to see a new preview.",
  );
}

/** The undo point and the intent are safe on the disk before the first file changes. */
async function carryOut(
  store: Store,
  request: Request,
  snapshot: Snapshot,
  steps: Step[],
  stage: Stage,
): Promise<Checkpoint> {
  const { target, selection, firstUndoPoint } = request;
  const undoPoint = await recordCheckpoint(store, { moment: "undo", label: target.id }, snapshot);
  const wayBack = firstUndoPoint ?? undoPoint;
  const draftName = `.rewind-${undoPoint.id}`;
  const underWay = { target: target.id, selection, draftName, folders: foldersOf(steps) };
  await settleAll([
    pin(store, "rewind/undo", wayBack.tree),
    pin(store, "rewind/target", target.tree),
  ]);
  await writeJournal(store, { undo: wayBack.id, underWay });
  await flush([logPath(store, undefined), journalPath(store)]);

  try {
    applySteps({ worktree: store.worktree, stage, draftName }, steps);
  } catch (cause) {
    throw new UserError(
      `The restore stopped part way (${messageOf(cause)}), and every file is whole.`,
      "Put that right, then run `rewind finish` to go on or `rewind undo` to go back.",
      { cause },
    );
  }
  await writeJournal(store, { undo: wayBack.id });
  return undoPoint;
}
