// Generated copy of packages/helpers/src/snapshot/verify.ts. Edit that file and run `pnpm sync`.
import { setTimeout as sleep } from "node:timers/promises";
import { runTask } from "./background.ts";
import { listCheckpoints, rewriteLogs } from "./checkpoints.ts";
import { withLock } from "./lock.ts";
import type { Store } from "./store.ts";
import { editTree, type TreeEdits, treeLookup } from "./trees.ts";
import type { Correction } from "./visit.ts";

/** Long enough for a checkpoint that is waiting to get the lock. */
const PAUSE_MS = 100;

/**
 * Reads one batch of the files whose ids came from the index, and mends the checkpoints that hold a
 * wrong one. Returns whether more are left.
 */
export function verifySome(store: Store): Promise<boolean> {
  return withLock(store, async () => {
    const { corrections, hasMore } = await runTask("verifyBatch", store);
    if (corrections.length > 0) await mendCheckpoints(store, corrections);
    return hasMore;
  });
}

/** In a host, the pauses do not keep the process from ending. */
export async function verifyAll(store: Store): Promise<void> {
  while (await verifySome(store)) await sleep(PAUSE_MS, undefined, { ref: !store.resident });
}

async function mendCheckpoints(store: Store, corrections: Correction[]): Promise<void> {
  await rewriteLogs(store, await listCheckpoints(store), (checkpoint) => {
    const find = treeLookup(store, checkpoint.tree);
    const edits: TreeEdits = new Map();
    for (const { path, wrongId, id } of corrections) {
      const entry = find(path);
      if (entry?.id === wrongId) edits.set(path, { ...entry, id });
    }
    return { ...checkpoint, tree: editTree(store, checkpoint.tree, edits) };
  });
}
