import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { explain, ignoreMissing, UserError } from "@pugi/toolkit/errors";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { wakeHooks } from "@pugi/toolkit/storage/idle-hooks";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import pMap from "p-map";
import { joinLines, splitLines } from "../helpers/diff/lines.ts";
import { digest, openProject, type Project } from "../project.ts";
import { removeUnused } from "../unused-files.ts";
import { type Note, NOTE_FORMAT } from "./note.ts";
import { isOnItsWay, originalName, type Thread, threadsOf } from "./thread.ts";

/** A file as it was when a thread began. */
export interface Original {
  lines: string[];
  /** When it was copied, by the file system's own clock. */
  time: number;
}

const OPEN_FILES = 32;

export async function openComments(host: Host): Promise<CommentStore> {
  return new CommentStore(await openProject(host), host);
}

/**
 * The comments of one working tree. Each note is a file of its own, so processes that write at the
 * same time cannot undo each other's work, and damage to one file costs one note.
 */
export class CommentStore {
  readonly project: Project;
  readonly folder: string;
  readonly #originals: string;
  readonly #listener: Pick<Host, "note">;
  readonly #remembered = new Map<string, Original>();
  readonly #warned = new Set<string>();

  constructor(project: Project, listener: Pick<Host, "note">) {
    this.project = project;
    this.folder = join(project.folder, "notes");
    this.#originals = join(project.folder, "originals");
    this.#listener = listener;
  }

  async notes(): Promise<Note[]> {
    const names = (await readdir(this.folder).catch(ignoreMissing)) ?? [];
    const paths = names
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(this.folder, name));
    const notes = await pMap(paths, (path) => this.#read(path), { concurrency: OPEN_FILES });
    return notes.filter((note) => note !== undefined);
  }

  async threads(): Promise<Thread[]> {
    return threadsOf(await this.notes());
  }

  async save(notes: Note[]): Promise<void> {
    const write = (note: Note): Promise<void> =>
      writeRecord(this.#pathOf(note.id), NOTE_FORMAT, note);
    await pMap(notes, write, { concurrency: OPEN_FILES });
    if (notes.some(isOnItsWay)) await wakeHooks("diff-review");
  }

  async delete(id: string): Promise<void> {
    await rm(this.#pathOf(id), { force: true });
  }

  /** Keeps a file's text, by which its lines are followed later. */
  async keepOriginal(lines: string[]): Promise<void> {
    const name = originalName(lines);
    if (await this.#storedOriginal(name)) return;
    await writePrivate(join(this.#originals, name), joinLines(lines));
  }

  /** Lets `original` find a text that has not been kept, such as that of a finding. */
  remember(lines: string[]): void {
    this.#remembered.set(originalName(lines), { lines, time: Date.now() });
  }

  /** Keeps a file's bytes, so that a rejection can be undone, and returns their name. */
  async keepCopy(bytes: Buffer): Promise<string> {
    await writePrivate(join(this.#originals, digest(bytes)), bytes, { flush: true });
    return digest(bytes);
  }

  async copy(name: string): Promise<Buffer> {
    const path = join(this.#originals, name);
    const bytes = await readFile(path).catch(ignoreMissing);
    if (bytes && digest(bytes) === name) return bytes;
    throw new UserError(`The copy in ${path} is missing or damaged.`, "No file was changed.");
  }

  async original(name: string): Promise<Original | undefined> {
    return (await this.#storedOriginal(name)) ?? this.#remembered.get(name);
  }

  /** `undefined` when the copy is missing or damaged. */
  async #storedOriginal(name: string): Promise<Original | undefined> {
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
  async #read(path: string): Promise<Note | undefined> {
    try {
      return await readRecord(path, NOTE_FORMAT);
    } catch (error) {
      if (this.#warned.has(path)) return undefined;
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
