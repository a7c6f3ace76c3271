import { rename, rm, stat, truncate, writeFile } from "node:fs/promises";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { appendLine, readText, writing } from "@pugi/toolkit/storage/files";
import pLimit from "p-limit";
import { holdLock } from "../helpers/lock/lock.ts";
import type { Ledger } from "./ledger.ts";
import { LogReader } from "./log-reader.ts";
import { pruned } from "./prune.ts";
import { lineOf, type NewEntry } from "./records.ts";

const LOCK_DEADLINE_MS = 30_000;
/** Fewer obsolete entries than this are not worth a rewrite. */
const TOLERATED_OBSOLETE = 200;

/** A project's log. Any number of servers can share it: writers take a lock, and readers need none. */
export class Log {
  readonly path: string;
  readonly #reader: LogReader;
  readonly #inTurn = pLimit(1);

  constructor(path: string) {
    this.path = path;
    this.#reader = new LogReader(path);
  }

  /** The ledger, with all that this or another process has written. */
  read(): Promise<Ledger> {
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
  prune(forgottenInput?: string): Promise<void> {
    return this.#write(async () => {
      const text = pruned(this.path, (await readText(this.path)) ?? "", forgottenInput);
      // The name is fixed, so that the next rewrite replaces a copy that a crash left.
      const draft = `${this.path}.tmp`;
      try {
        await writeFile(draft, text, { mode: 0o600, flush: true });
        await rename(draft, this.path);
      } finally {
        await rm(draft, { force: true });
      }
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
    return writing(this.path, () => this.#inTurn(() => holdLock(lock, work)));
  }
}
