// Generated copy of packages/helpers/src/snapshot/store/log.ts. Edit that file and run `pnpm sync`.
import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { appendRecord, readRecords } from "@pugi/toolkit/storage/records";
import { OBJECT_ID } from "../objects/loose.ts";
import type { Snapshot } from "../objects/manifest.ts";
import { fileNameFor, listFiles, type Store } from "./store.ts";

const MOMENTS = ["start", "before", "after", "manual", "undo"] as const;

export interface Trigger {
  /** A session opened, a prompt was sent, a turn ended, the user asked, or a restore began. */
  moment: (typeof MOMENTS)[number];
  session?: string;
  promptId?: string;
  /** The start of the prompt, or the user's own words. */
  label?: string;
}

export interface Checkpoint extends Trigger, Snapshot {
  id: string;
  /** Milliseconds since 1970. */
  time: number;
}

const CHECKPOINT = { version: 1, schema: { parse: parseCheckpoint } };

/** The caller holds the store's lock. */
export async function recordCheckpoint(
  store: Store,
  trigger: Trigger,
  snapshot: Snapshot,
): Promise<Checkpoint> {
  const checkpoint = {
    id: randomBytes(6).toString("hex"),
    time: Date.now(),
    ...snapshot,
    ...trigger,
  };
  await appendRecord(logPath(store, trigger.session), CHECKPOINT, checkpoint);
  return checkpoint;
}

/** Those of one session, or all. The oldest comes first. */
export async function listCheckpoints(store: Store, session?: string): Promise<Checkpoint[]> {
  if (session !== undefined) return readRecords(logPath(store, session), CHECKPOINT);
  const logs: Checkpoint[][] = [];
  for (const path of await listFiles(store, "logs", ".jsonl")) {
    logs.push(await readRecords(path, CHECKPOINT));
  }
  return logs.flat().sort((one, other) => one.time - other.time);
}

/** Undo points, and the checkpoints taken in a plain shell. */
export function listSessionless(store: Store): Promise<Checkpoint[]> {
  return readRecords(logPath(store, undefined), CHECKPOINT);
}

export async function latestSession(store: Store): Promise<string | undefined> {
  return (await listCheckpoints(store)).findLast(({ session }) => session !== undefined)?.session;
}

/** The caller holds the store's lock. */
export async function dropCheckpoints(store: Store, dropped: Checkpoint[]): Promise<void> {
  const ids = new Set(dropped.map(({ id }) => id));
  for (const session of new Set(dropped.map((checkpoint) => checkpoint.session))) {
    const path = logPath(store, session);
    const lines = (await readRecords(path, CHECKPOINT))
      .filter(({ id }) => !ids.has(id))
      .map((checkpoint) => `${JSON.stringify({ version: CHECKPOINT.version, ...checkpoint })}\n`);
    await (lines.length > 0 ? writePrivate(path, lines.join("")) : rm(path));
  }
}

/** Each session has a log, and one more holds the checkpoints that belong to none. */
export function logPath(store: Store, session: string | undefined): string {
  const name = session === undefined ? "no-session" : fileNameFor(session);
  return join(store.root, "logs", `${name}.jsonl`);
}

/** Checked by hand, because every hook process reads a log, and zod takes longer to load than a scan. */
function parseCheckpoint(stored: unknown): Checkpoint {
  const { id, time, tree, manifest, moment, session, promptId, label } = stored as Checkpoint;
  const optional = [session, promptId, label].filter((text) => text !== undefined);
  const isValid =
    [id, tree, manifest, ...optional].every((text) => typeof text === "string") &&
    typeof time === "number" &&
    OBJECT_ID.test(tree) &&
    OBJECT_ID.test(manifest) &&
    MOMENTS.includes(moment);
  if (!isValid) throw new Error("it is not a checkpoint");
  return { id, time, tree, manifest, moment, session, promptId, label };
}
