// Generated copy of packages/helpers/src/snapshot/store/sessions.ts. Edit that file and run `pnpm sync`.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { DAY_MS } from "@pugi/toolkit/storage/age";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { isRunning, processIdentity } from "../../lock/processes.ts";
import type { Checkpoint } from "./log.ts";
import { fileNameFor, listFiles, type Store } from "./store.ts";

const LIVE_SESSION = {
  version: 1,
  schema: z.object({ session: z.string(), time: z.number(), host: z.string().optional() }),
};

/** Notes that a session was opened or resumed, and by which process if that one lives on. */
export async function markLive(store: Store, session: string): Promise<void> {
  const record = {
    session,
    time: Date.now(),
    host: store.resident ? processIdentity() : undefined,
  };
  await writeRecord(join(store.root, "live", `${fileNameFor(session)}.json`), LIVE_SESSION, record);
}

/** The sessions whose host still runs, or that were opened or used within a day. */
export async function liveSessions(store: Store, checkpoints: Checkpoint[]): Promise<Set<string>> {
  const yesterday = Date.now() - DAY_MS;
  const recent = checkpoints.filter(({ time }) => time > yesterday);
  const live = new Set(recent.flatMap(({ session }) => session ?? []));

  for (const path of await listFiles(store, "live", ".json")) {
    const record = await readRecord(path, LIVE_SESSION);
    if (record && (record.time > yesterday || isRunning(record.host ?? ""))) {
      live.add(record.session);
    } else {
      await rm(path, { force: true });
    }
  }
  return live;
}
