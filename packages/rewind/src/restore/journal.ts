import { closeSync, fsyncSync, openSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { DamagedRecordError, readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { childPath, diskPath } from "../helpers/snapshot/base/paths.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import { packFolder } from "../helpers/snapshot/objects/packs.ts";
import { type Checkpoint, listCheckpoints, logPath } from "../helpers/snapshot/store/log.ts";
import { type Store, withLock } from "../helpers/snapshot/store/store.ts";

export const INTERRUPTED =
  "A restore was interrupted. `rewind finish` completes it, and `rewind undo` takes it back.";

const paths = z.array(z.string());

const JOURNAL = {
  version: 1,
  schema: z.object({
    /** The checkpoint that `undo` returns to. */
    undo: z.string(),
    /** Written before the first file changes, and removed after the last. */
    underWay: z
      .object({
        target: z.string(),
        selection: z.object({ only: paths.optional(), except: paths, named: paths.optional() }),
        draftName: z.string().regex(/^\.rewind-\w+$/),
        folders: paths,
      })
      .optional(),
  }),
};

export type RestoreJournal = z.infer<typeof JOURNAL.schema>;

function journalPath(store: Store): string {
  return join(store.root, "last-restore.json");
}

export async function writeJournal(store: Store, journal: RestoreJournal): Promise<void> {
  await writeRecord(journalPath(store), JOURNAL, journal);
}

/** The last restore. With `underWay`, it was cut short, and the temporary file that it left is now gone. */
export async function lastRestore(store: Store): Promise<RestoreJournal | undefined> {
  const unlocked = await readJournal(store);
  if (!unlocked?.underWay) return unlocked;
  // Only with the lock is it certain that no other process is still at work.
  return withLock(store, async () => {
    const journal = await readJournal(store);
    const { folders = [], draftName = "" } = journal?.underWay ?? {};
    for (const folder of folders) {
      const tempFile = diskPath(store.worktree, childPath(folder, draftName));
      if (tryLstat(tempFile)) rmSync(tempFile);
    }
    return journal;
  });
}

/** A checkpoint that the journal names. Pruning keeps those, so only damage can have taken one. */
export async function findRecorded(store: Store, id: string): Promise<Checkpoint> {
  const found = (await listCheckpoints(store)).find((checkpoint) => checkpoint.id === id);
  if (found) return found;
  throw new UserError(
    `The logs in ${store.root} are damaged: they lack checkpoint ${id} of the last restore.`,
    "No file was changed. See `rewind list` for the checkpoints that are left.",
  );
}

/** The files are found to match this checkpoint, which may end an interrupted restore either way. */
export async function closeJournal(store: Store, reached: string): Promise<void> {
  const { undo, underWay } = (await readJournal(store)) ?? {};
  if (undo && underWay && [undo, underWay.target].includes(reached)) {
    await writeJournal(store, { undo });
  }
}

async function readJournal(store: Store): Promise<RestoreJournal | undefined> {
  try {
    return await readRecord(journalPath(store), JOURNAL);
  } catch (error) {
    if (!(error instanceof DamagedRecordError)) throw error;
    // The log has the undo points too, so the way back is not lost with this file.
    const undoPoint = (await listCheckpoints(store)).findLast(({ moment }) => moment === "undo");
    return undoPoint && { undo: undoPoint.id };
  }
}

/** Makes the record of a restore, and the name of its undo point's pack, outlast a power cut. */
export function flushIntent(store: Store): void {
  const files = [logPath(store, undefined), journalPath(store)];
  // Windows flushes only what is open for writing, which a folder cannot be.
  for (const file of files) flush(file, "r+");
  if (process.platform === "win32") return;
  for (const folder of [packFolder(store), ...files.map((file) => dirname(file))]) {
    flush(folder, "r");
  }
}

function flush(path: string, flags: string): void {
  const file = openSync(path, flags);
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
