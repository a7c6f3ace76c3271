// Generated copy of packages/helpers/src/snapshot/checkpoints.ts. Edit that file and run `pnpm sync`.
import { type Checkpoint, listCheckpoints, recordCheckpoint, type Trigger } from "./store/log.ts";
import { type Store, withLock } from "./store/store.ts";
import { takeSnapshot } from "./worker.ts";

/**
 * The start of a session or of a turn is captured once, whichever plugin asks first. The end of a
 * turn is captured again if the files have changed, because a follow-up can make a turn go on.
 */
export function takeCheckpoint(store: Store, trigger: Trigger): Promise<Checkpoint> {
  return withLock(store, async () => {
    const taken = await findTaken(store, trigger);
    if (taken && trigger.moment !== "after") return taken;
    const snapshot = await takeSnapshot(store);
    if (taken?.tree === snapshot.tree && taken.manifest === snapshot.manifest) return taken;
    return recordCheckpoint(store, trigger, snapshot);
  });
}

async function findTaken(
  store: Store,
  { moment, session, promptId }: Trigger,
): Promise<Checkpoint | undefined> {
  if (session === undefined || moment === "manual" || moment === "undo") return undefined;
  const taken = await listCheckpoints(store, session);
  return taken.findLast((other) => other.moment === moment && other.promptId === promptId);
}
