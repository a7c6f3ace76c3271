import { readdir, rm, stat, truncate } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { appendLine, readText, writePrivate, writing } from "@pugi/toolkit/storage/files";
import pLimit from "p-limit";
import { joinLines } from "../helpers/diff/lines.ts";
import { holdLock } from "../helpers/lock/lock.ts";
import { LogReader } from "./log-reader.ts";
import { LogState } from "./log-state.ts";
import { lineOf, type LogEntry, type NewEntry, parseLog } from "./records.ts";

const LOCK_DEADLINE_MS = 30_000;
/** Fewer obsolete entries than this are not worth a rewrite. */
const TOLERATED_OBSOLETE = 200;

/** An input to delete, and the notes and marks that pass from it to other versions of its work. */
export interface Forgotten {
  inputId: string;
  handedOver: LogEntry[];
}

/** A project's log. Any number of servers can share it: writers take a lock, and readers need none. */
export class Log {
  readonly path: string;
  readonly #reader: LogReader;
  readonly #queue = pLimit(1);

  constructor(path: string) {
    this.path = path;
    this.#reader = new LogReader(path);
  }

  /** The state, with all that this or another process has written. */
  read(): Promise<LogState> {
    return this.#reader.read();
  }

  append(entry: NewEntry): Promise<void> {
    return this.#write(async () => {
      const before = await stat(this.path).catch(ignoreMissing);
      try {
        await appendLine(this.path, lineOf({ ...entry, time: Date.now() }));
      } catch (error) {
        // A full disk can take half a line, which would be reported as damage ever after.
        await truncate(this.path, before?.size ?? 0).catch(() => {});
        throw error;
      }
    });
  }

  /** Rewrites the log with only what still counts. A crash leaves the old file or the new. */
  prune(forgotten?: Forgotten): Promise<void> {
    return this.#write(async () => {
      const text = pruned(this.path, (await readText(this.path)) ?? "", forgotten);
      await removeTemporaryCopies(this.path);
      await writePrivate(this.path, text, { flush: true });
    });
  }

  /** Prunes once half of the log is obsolete, so the cost of each entry stays constant. */
  async pruneIfBloated(): Promise<void> {
    const { obsolete, entries } = await this.read();
    if (obsolete > Math.max(TOLERATED_OBSOLETE, entries / 2)) await this.prune();
  }

  async pruneIfNeeded(): Promise<void> {
    if ((await this.read()).obsolete > 0) await this.prune();
  }

  #write(work: () => Promise<void>): Promise<void> {
    const lock = { folder: `${this.path}.locks`, guards: this.path, deadlineMs: LOCK_DEADLINE_MS };
    return writing(this.path, () => this.#queue(() => holdLock(lock, work)));
  }
}

/**
 * A log without what later entries replaced, and without all that belongs to a forgotten input.
 * A damaged line stays, since its owner may want to repair it.
 */
export function pruned(path: string, log: string, forgotten?: Forgotten): string {
  const { records, faults } = parseLog(path, log);
  const state = new LogState();
  for (const entry of [...records, ...(forgotten?.handedOver ?? [])]) state.apply(entry);
  const lasting = records.filter((entry) => !LogState.isReplaceable(entry));
  const kept = [...lasting, ...state.latest()].filter((entry) => {
    return state.subjectOf(entry) !== forgotten?.inputId;
  });
  return joinLines([...faults.map(({ text }) => text), ...kept.map(lineOf)]);
}

/** A copy that a crash left would still hold what the reader has since deleted. */
async function removeTemporaryCopies(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    if (name.startsWith(basename(path)) && name.endsWith(".tmp")) {
      await rm(join(dirname(path), name), { force: true });
    }
  }
}
