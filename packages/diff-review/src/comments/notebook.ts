import { readFileSync } from "node:fs";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { explain, hasCode, ignoreMissing, UserError } from "@pugi/toolkit/errors";
import { writePrivate } from "@pugi/toolkit/storage/files";
import {
  DamagedRecordError,
  type Format,
  parseRecord,
  writeRecord,
} from "@pugi/toolkit/storage/records";
import pMap from "p-map";
import { joinLines, splitLines } from "../helpers/diff/lines.ts";
import { removeUnused } from "../unused-files.ts";
import { digest, type Workspace } from "../workspace.ts";
import type { Note } from "./note.ts";
import { originalName, type Thread, threadsOf } from "./thread.ts";

/** A file as it was when a thread began. */
export interface Original {
  lines: string[];
  /** When it was copied, by the file system's own clock. */
  time: number;
}

const OPEN_FILES = 32;

/** The first frame does not wait for zod to load. */
const noteFormat = async () => (await import("./note.ts")).NOTE_FORMAT;

/**
 * The comments of one working tree. Each note is a file of its own, so processes that write at the
 * same time cannot undo each other's work, and damage to one file costs one note.
 */
export class Notebook {
  readonly folder: string;
  readonly #originals: string;
  readonly #listener: Pick<Host, "note">;
  readonly #warned = new Set<string>();

  constructor(workspace: Workspace, listener: Pick<Host, "note">) {
    this.folder = join(workspace.folder, "notes");
    this.#originals = join(workspace.folder, "originals");
    this.#listener = listener;
  }

  async notes(): Promise<Note[]> {
    const names = (await readdir(this.folder).catch(ignoreMissing)) ?? [];
    const paths = names
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(this.folder, name));
    if (paths.length === 0) return [];
    const format = await noteFormat();
    return paths.flatMap((path) => this.#read(path, format) ?? []);
  }

  async threads(): Promise<Thread[]> {
    return threadsOf(await this.notes());
  }

  async save(notes: Note[]): Promise<void> {
    const write = async (note: Note): Promise<void> =>
      writeRecord(this.#pathOf(note.id), await noteFormat(), note);
    await pMap(notes, write, { concurrency: OPEN_FILES });
  }

  async delete(id: string): Promise<void> {
    await rm(this.#pathOf(id), { force: true });
  }

  /** Keeps a file's text, by which its lines are followed later. */
  async keepOriginal(lines: string[]): Promise<void> {
    const name = originalName(lines);
    if (await this.original(name)) return;
    await writePrivate(join(this.#originals, name), joinLines(lines));
  }

  /** `undefined` when the copy is missing or damaged. */
  async original(name: string): Promise<Original | undefined> {
    const path = join(this.#originals, name);
    const [text, stats] = await Promise.all([readFile(path, "utf8"), stat(path)]).catch(() => []);
    if (text === undefined || !stats || digest(text) !== name) return undefined;
    return { lines: splitLines(text), time: stats.mtimeMs };
  }

  /** Removes the copies that are not needed, and what a killed writer has left. */
  async removeLeftovers(neededOriginals: Set<string>): Promise<void> {
    await removeUnused(this.folder, (name) => !name.endsWith(".tmp"));
    // A note that could not be read may need any of them.
    if (this.#warned.size > 0) return;
    await removeUnused(this.#originals, (name) => neededOriginals.has(name));
  }

  /** A note that cannot be read is reported, and stays on disk as it is. */
  #read(path: string, format: Format<Note>): Note | undefined {
    try {
      // For many small files this is several times as quick as reading them asynchronously.
      const note = parseRecord(path, format, readFileSync(path, "utf8"));
      if (!note) throw new DamagedRecordError(`${path} is damaged.`, "Repair it or move it aside.");
      return note;
    } catch (error) {
      if (hasCode(error, "ENOENT") || this.#warned.has(path)) return undefined;
      this.#warned.add(path);
      const reason = error instanceof UserError ? explain(error) : `${path}: ${explain(error)}.`;
      this.#listener.note(`A comment is not shown: ${reason}`);
      return undefined;
    }
  }

  #pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }
}
