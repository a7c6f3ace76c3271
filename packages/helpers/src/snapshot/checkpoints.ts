import { rm } from "node:fs/promises";
import { join } from "node:path";
import { readText, writePrivate } from "@pugi/toolkit/storage/files";
import { type Checkpoint, listCheckpoints, recordCheckpoint, type Trigger } from "./store/log.ts";
import { type Store, withLock } from "./store/store.ts";
import { takeSnapshot } from "./worker.ts";

/** The plugin that last scanned at the end of a turn, until another has used that scan. */
const TURN_END_FILE = "turn-end";

/**
 * The start of a session or of a turn is captured once, whichever plugin asks first. So is the end
 * of a turn, but a follow-up can make a turn go on, and then each `plugin` asks again.
 */
export function takeCheckpoint(
  store: Store,
  trigger: Trigger,
  plugin?: string,
): Promise<Checkpoint> {
  return withLock(store, async () => {
    const taken = await findTaken(store, trigger);
    const isTurnEnd = trigger.moment === "after";
    const scanner = isTurnEnd ? await takeTurnEnd(store) : undefined;
    if (taken && (!isTurnEnd || (scanner?.id === taken.id && scanner.plugin !== plugin))) {
      return taken;
    }

    const snapshot = await takeSnapshot(store);
    const isSame = taken?.tree === snapshot.tree && taken.manifest === snapshot.manifest;
    const checkpoint = isSame ? taken : await recordCheckpoint(store, trigger, snapshot);
    if (isTurnEnd && plugin !== undefined) {
      await writePrivate(join(store.root, TURN_END_FILE), `${checkpoint.id} ${plugin}`);
    }
    return checkpoint;
  });
}

/** Reads the note and removes it, so that one scan serves once. */
async function takeTurnEnd(store: Store): Promise<{ id?: string; plugin?: string }> {
  const path = join(store.root, TURN_END_FILE);
  const [id, plugin] = (await readText(path))?.split(" ") ?? [];
  await rm(path, { force: true });
  return { id, plugin };
}

async function findTaken(
  store: Store,
  { moment, session, promptId }: Trigger,
): Promise<Checkpoint | undefined> {
  if (session === undefined || moment === "manual" || moment === "undo") return undefined;
  const taken = await listCheckpoints(store, session);
  return taken.findLast((other) => other.moment === moment && other.promptId === promptId);
}
