// Generated copy of packages/helpers/src/snapshot/prune.ts. Edit that file and run `pnpm sync`.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { ageOf, DAY_MS } from "@pugi/toolkit/storage/age";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { DEFAULT_RETENTION, MEBIBYTE, type Retention } from "./base/limits.ts";
import { type Checkpoint, dropCheckpoints, listCheckpoints } from "./store/log.ts";
import { orphanedStores } from "./store/moves.ts";
import { activePins } from "./store/pins.ts";
import { liveSessions } from "./store/sessions.ts";
import { type Store, withLock } from "./store/store.ts";
import { runGc, takeSnapshot } from "./worker.ts";

export interface Pruned {
  removed: number;
  kept: number;
  bytes: number;
}

const RETENTION = {
  version: 1,
  schema: z.object({ keepDays: z.number(), maxStoreMegabytes: z.number() }),
};

/** The limits are kept in the store, so that every plugin that prunes it obeys the same ones. */
export async function setRetention(store: Store, retention: Retention): Promise<void> {
  await writeRecord(join(store.root, "retention.json"), RETENTION, retention);
}

export async function pruneIfDue(store: Store): Promise<void> {
  if ((await ageOf(join(store.root, "pruned"))) > DAY_MS) await prune(store);
}

/** Drops checkpoints by age, then the oldest by size. Live sessions and pinned trees always stay. */
export function prune(store: Store): Promise<Pruned> {
  return withLock(store, async () => {
    const { keepDays, maxStoreMegabytes } = await readRetention(store);
    // The stat cache keeps its files and names the packs in use, so it has to be current.
    await takeSnapshot(store);
    const all = await listCheckpoints(store);
    const pins = await activePins(store);
    const live = await liveSessions(store, all);
    const pinned = new Set(pins.filter(({ until }) => until === undefined).map(({ tree }) => tree));
    const kept = new Set(all);

    async function drop(dropped: Checkpoint[]): Promise<number> {
      await dropCheckpoints(store, dropped);
      for (const checkpoint of dropped) kept.delete(checkpoint);
      return runGc(store, [...kept, ...pins]);
    }

    const idle = all.filter(({ session, tree }) => !live.has(session ?? "") && !pinned.has(tree));
    let bytes = await drop(idle.filter(({ time }) => time <= Date.now() - keepDays * DAY_MS));
    // An undo point may hold the only copy of the user's own work, so size is no reason to drop it.
    const removable = idle.filter(
      (checkpoint) => kept.has(checkpoint) && checkpoint.moment !== "undo",
    );
    while (bytes > maxStoreMegabytes * MEBIBYTE && removable.length > 0) {
      bytes = await drop(removable.splice(0, Math.ceil(removable.length / 4)));
    }

    await removeAbandonedStores(store);
    await writePrivate(join(store.root, "pruned"), "");
    return { removed: all.length - kept.size, kept: kept.size, bytes };
  });
}

async function readRetention({ root }: Pick<Store, "root">): Promise<Retention> {
  return (await readRecord(join(root, "retention.json"), RETENTION)) ?? DEFAULT_RETENTION;
}

/** No session will ever start in a deleted project, so its store is pruned from another. */
async function removeAbandonedStores(store: Store): Promise<void> {
  for (const { root } of orphanedStores(store)) {
    const { keepDays } = await readRetention({ root });
    // Every use of a store passes through its lock.
    const idleMs = await ageOf(join(root, "locks"));
    if (idleMs > Math.max(keepDays, 1) * DAY_MS) await rm(root, { recursive: true, force: true });
  }
}
