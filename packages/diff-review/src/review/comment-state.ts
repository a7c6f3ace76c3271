import { type FSWatcher, mkdirSync, watch } from "node:fs";
import { explain } from "@pugi/toolkit/errors";
import { type FileDiff, listedFile } from "../changes/file.ts";
import { type ThreadLocation, type LocatedThread, locateThreads } from "../comments/locate.ts";
import type { Note } from "../comments/note.ts";
import type { CommentStore } from "../comments/store.ts";
import { isDraft, newThread, type Subject, type Thread, threadsOf } from "../comments/thread.ts";
import { readLinesOrNone, type Project } from "../project.ts";

const SETTLE_MS = 100;

/** The comments of an open viewer. A change shows at once, and goes to disk right behind that. */
export class CommentState {
  threads: LocatedThread[] = [];
  /** The files of the diff, then those that are listed only for their comments. */
  files: FileDiff[] = [];
  draftCount = 0;
  /** The threads in which the agent had the last word. */
  replyCount = 0;
  showsResolved = false;
  /** Why the last write failed, for as long as something is unsaved. */
  fault?: string;

  readonly #project: Project;
  readonly #comments: CommentStore;
  readonly #onFault: () => void;
  #changed: FileDiff[] = [];
  #notes = new Map<string, Note>();
  #places = new Map<string, ThreadLocation>();
  readonly #unsaved = new Map<object | string, () => Promise<void>>();
  #watcher?: FSWatcher;
  #settling?: NodeJS.Timeout;
  #writing = Promise.resolve();

  constructor(project: Project, comments: CommentStore, onFault: () => void) {
    this.#project = project;
    this.#comments = comments;
    this.#onFault = onFault;
  }

  get unsavedNotes(): Note[] {
    return [...this.#notes.values()].filter((note) => this.#unsaved.has(note.id));
  }

  /** Reads the notes again. Given files, it also finds each thread afresh among them. */
  async read(changed?: FileDiff[]): Promise<void> {
    await this.flush();
    const notes = [...(await this.#comments.notes()), ...this.unsavedNotes];
    const byId = new Map(notes.map((note) => [note.id, note]));
    const places = new Map(changed ? [] : this.#places);
    const files = [...(changed ?? this.files)];
    const listed = new Set(files.map(({ path }) => path));
    const unplaced = threadsOf(byId.values()).filter(
      ({ id, isResolved }) => !places.has(id) && (this.showsResolved || !isResolved),
    );
    const placed = await locateThreads(
      this.#project,
      this.#comments,
      unplaced,
      changed ?? this.#changed,
    );
    for (const { id, location } of placed) {
      places.set(id, location);
      if (!listed.has(location.path)) files.push(await this.#unchangedFile(location.path));
      listed.add(location.path);
    }
    this.#changed = changed ?? this.#changed;
    this.#notes = byId;
    this.#places = places;
    this.files = files;
    this.#group();
  }

  toggleResolved(): Promise<void> {
    this.showsResolved = !this.showsResolved;
    return this.read(this.#changed);
  }

  /** Calls back when another process, or this one, has written a note. */
  watch(onChange: () => void): void {
    try {
      mkdirSync(this.#comments.folder, { recursive: true, mode: 0o700 });
      this.#watcher = watch(this.#comments.folder, () => {
        clearTimeout(this.#settling);
        this.#settling = setTimeout(onChange, SETTLE_MS);
      }).on("error", () => {});
    } catch {
      // A system that has run out of watches shows new replies at the next refresh.
    }
  }

  close(): Promise<void> {
    this.#watcher?.close();
    clearTimeout(this.#settling);
    return this.flush();
  }

  begin(subject: Subject): Thread {
    const { path, side, range, text } = subject;
    const thread = newThread(subject, threadsOf(this.#notes.values()));
    this.#places.set(thread.id, { path, lines: range && { ...range, side }, outdated: false });
    this.#write(text, () => this.#comments.keepOriginal(text));
    return thread;
  }

  /** Shows a note. `save` puts it on disk. */
  show(note: Note): void {
    this.#notes.set(note.id, note);
    this.#group();
  }

  save(note: Note): void {
    this.#notes.set(note.id, note);
    this.#write(note.id, () => this.#comments.save([note]));
  }

  /** Takes a note off the disk. `hide` takes it off the screen. */
  unsave({ id }: Note): void {
    this.#write(id, () => this.#comments.delete(id));
  }

  hide({ id }: Note): void {
    this.#notes.delete(id);
    this.#group();
  }

  /** Tries every write that is still due. It never rejects; see `fault`. */
  flush(): Promise<void> {
    this.#writing = this.#writing.then(() => this.#writeUnsaved());
    return this.#writing;
  }

  async #writeUnsaved(): Promise<void> {
    for (const [key, write] of this.#unsaved) {
      try {
        await write();
        if (this.#unsaved.get(key) === write) this.#unsaved.delete(key);
      } catch (error) {
        this.fault = explain(error);
        this.#onFault();
      }
    }
    if (this.#unsaved.size === 0) this.fault = undefined;
  }

  /** Of several writes to one thing, only the last is made. */
  #write(key: object | string, write: () => Promise<void>): void {
    this.#unsaved.set(key, write);
    void this.flush();
  }

  #group(): void {
    this.threads = threadsOf(this.#notes.values()).flatMap((thread) => {
      const location = this.#places.get(thread.id);
      return location ? [{ ...thread, location }] : [];
    });
    this.draftCount = [...this.#notes.values()].filter(isDraft).length;
    this.replyCount = this.threads.filter(({ notes }) => notes.at(-1)?.kind === "reply").length;
  }

  async #unchangedFile(path: string): Promise<FileDiff> {
    const lines = await readLinesOrNone(this.#project, path);
    const remark = lines ? "not in this diff" : "no longer exists";
    const file = listedFile({ path, status: "unchanged", remark }, lines);
    await file.load();
    return file;
  }
}
