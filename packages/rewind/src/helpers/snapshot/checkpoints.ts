// Generated copy of packages/helpers/src/snapshot/checkpoints.ts. Edit that file and run `pnpm sync`.
import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { appendRecord, readRecords } from "@pugi/toolkit/storage/records";
import { runTask } from "./background.ts";
import { withLock } from "./lock.ts";
import { OBJECT_ID } from "./objects.ts";
import type { Snapshot } from "./scan.ts";
import { fileNameFor, listFiles, type Store } from "./store.ts";

const MOMENTS = ["start", "before", "after", "manual", "undo"] as const;

export interface Occasion {
  /** A session opened, a prompt was sent, a turn ended, the user asked, or a restore began. */
  moment: (typeof MOMENTS)[number];
  session?: string;
  promptId?: string;
  /** The start of the prompt, or the user's own words. */
  label?: string;
}

export interface Checkpoint extends Occasion, Snapshot {
  id: string;
  /** Milliseconds since 1970. */
  time: number;
}

const CHECKPOINT = { version: 1, schema: { parse: parseCheckpoint } };

/**
 * The start of a session or of a turn is captured once, whichever plugin asks first. The end of a
 * turn is captured again if the files have changed, because a follow-up can make a turn go on.
 */
export function takeCheckpoint(store: Store, occasion: Occasion): Promise<Checkpoint> {
  return withLock(store, async () => {
    const taken = await findTaken(store, occasion);
    if (taken && occasion.moment !== "after") return taken;
    const snapshot = await runTask("scan", store);
    if (taken?.tree === snapshot.tree && taken.manifest === snapshot.manifest) return taken;
    return recordCheckpoint(store, occasion, snapshot);
  });
}

/** The caller holds the store's lock. */
export async function recordCheckpoint(
  store: Store,
  occasion: Occasion,
  snapshot: Snapshot,
): Promise<Checkpoint> {
  const checkpoint = {
    id: randomBytes(6).toString("hex"),
    time: Date.now(),
    ...snapshot,
    ...occasion,
  };
  await appendRecord(logPath(store, occasion.session), CHECKPOINT, checkpoint);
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
export async function dropCheckpoints(store: Store, doomed: Checkpoint[]): Promise<void> {
  const ids = new Set(doomed.map(({ id }) => id));
  for (const session of new Set(doomed.map((checkpoint) => checkpoint.session))) {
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

/** Checked by hand, because every hook process reads a log, and zod takes longer to load than a sweep. */
function parseCheckpoint(stored: unknown): Checkpoint {
  const { id, time, tree, manifest, moment, session, promptId, label } = stored as Checkpoint;
  const optional = [session, promptId, label].filter((text) => text !== undefined);
  const isSound =
    [id, tree, manifest, ...optional].every((text) => typeof text === "string") &&
    typeof time === "number" &&
    OBJECT_ID.test(tree) &&
    OBJECT_ID.test(manifest) &&
    MOMENTS.includes(moment);
  if (!isSound) throw new Error("it is not a checkpoint");
  return { id, time, tree, manifest, moment, session, promptId, label };
}

async function findTaken(
  store: Store,
  { moment, session, promptId }: Occasion,
): Promise<Checkpoint | undefined> {
  if (session === undefined || moment === "manual" || moment === "undo") return undefined;
  const taken = await listCheckpoints(store, session);
  return taken.findLast((other) => other.moment === moment && other.promptId === promptId);
}
