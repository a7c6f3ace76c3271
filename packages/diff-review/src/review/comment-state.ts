import { type FSWatcher, mkdirSync, watch } from "node:fs";
import { explain } from "@pugi/toolkit/errors";
import { type FileDiff, isReadOnRequest, listedFile, WHOLE_REVIEW } from "../changes/file.ts";
import { isWithin } from "../changes/read.ts";
import { type ThreadLocation, locateThreads } from "../comments/locate.ts";
import type { Note } from "../comments/note.ts";
import type { CommentStore } from "../comments/store.ts";
import { isDraft, newThread, type Subject, type Thread, threadsOf } from "../comments/thread.ts";
import {
  type Finding,
  type FindingThread,
  type ShownThread,
  threadsWithFindings,
} from "../findings/finding.ts";
import { readLinesOrNone } from "../project.ts";

/** What the threads are shown among. */
interface Listing {
  changed: FileDiff[];
  findings: Finding[];
  /** The scope's own. Threads on other files are not shown. */
  paths: string[];
  /** Entries for the end of the list. */
  extra: FileDiff[];
}

const SETTLE_MS = 100;
const REVIEW_ENTRY = listedFile({ path: WHOLE_REVIEW, status: "unchanged" });

/** The comments of an open viewer. A change shows at once, and goes to disk right behind that. */
export class CommentState {
  threads: ShownThread[] = [];
  /** The files of the diff, then those that are listed only for their comments. */
  files: FileDiff[] = [];
  draftCount = 0;
  /** The threads in which the agent had the last word. */
  replyCount = 0;
  /** Those that are open. */
  findingCount = 0;
  showsResolved = false;
  /** Why the last write failed, for as long as something is unsaved. */
  fault?: string;

  readonly #comments: CommentStore;
  readonly #onFault: () => void;
  #listing: Listing = { changed: [], findings: [], paths: [], extra: [] };
  #unchanged = new Map<string, FileDiff>();
  /** The paths that have been in the diff while the viewer was open. */
  readonly #wereChanged = new Set<string>();
  #notes = new Map<string, Note>();
  #locations = new Map<string, ThreadLocation>();
  readonly #unsaved = new Map<object | string, () => Promise<void>>();
  #watcher?: FSWatcher;
  #settling?: NodeJS.Timeout;
  #writing = Promise.resolve();

  constructor(comments: CommentStore, onFault: () => void) {
    this.#comments = comments;
    this.#onFault = onFault;
  }

  get unsavedNotes(): Note[] {
    return [...this.#notes.values()].filter((note) => this.#unsaved.has(note.id));
  }

  get findings(): Finding[] {
    return this.#listing.findings;
  }

  /** Every thread, also those that are resolved and not shown. */
  get allThreads(): FindingThread[] {
    return threadsWithFindings(this.#notes, this.findings);
  }

  /** Reads the notes again. Given a listing, it also finds each thread afresh in that. */
  async read(listing?: Listing): Promise<void> {
    await this.flush();
    const { changed, findings, paths, extra } = listing ?? this.#listing;
    const notes = [...(await this.#comments.notes()), ...this.unsavedNotes];
    const byId = new Map(notes.map((note) => [note.id, note]));
    for (const { subject } of findings) this.#comments.remember(subject.text);

    const locations = new Map(listing ? [] : this.#locations);
    const files = new Map(listing ? [] : this.#unchanged);
    const listed = new Set([WHOLE_REVIEW, ...changed.map(({ path }) => path)]);
    const isWanted = ({ isResolved }: Thread): boolean => this.showsResolved || !isResolved;
    const unlocated = threadsWithFindings(byId, findings).filter(
      // A closed finding keeps one row in a file that is listed anyway.
      (thread) =>
        !locations.has(thread.id) &&
        (isWanted(thread) || (thread.finding && listed.has(thread.anchor.path))),
    );
    const located = await locateThreads(this.#comments, unlocated, changed);
    for (const { id, location } of located) {
      const { path } = location;
      if (path !== WHOLE_REVIEW && !isWithin(path, paths)) continue;
      locations.set(id, location);
      if (!listed.has(path) && !files.has(path)) files.set(path, await this.#unchangedFile(path));
    }
    for (const { path } of changed) this.#wereChanged.add(path);
    this.#listing = { changed, findings, paths, extra };
    this.#notes = byId;
    this.#locations = locations;
    this.#unchanged = files;
    this.#group();
  }

  toggleResolved(): Promise<void> {
    this.showsResolved = !this.showsResolved;
    return this.read(this.#listing);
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
    this.#locations.set(thread.id, { path, lines: range && { ...range, side }, outdated: false });
    this.#write(text, () => this.#comments.keepOriginal(text));
    return thread;
  }

  /** Shows a note. `save` puts it on disk. */
  show(note: Note): void {
    this.#notes.set(note.id, note);
    this.#group();
  }

  /** A finding is stored once the user writes in its thread, since the agent has to be sent both. */
  saveFinding({ finding, notes: [first] }: FindingThread): void {
    if (!finding || !first) return;
    const { text } = finding.subject;
    this.#write(text, () => this.#comments.keepOriginal(text));
    this.save(first);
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
    this.threads = this.allThreads.flatMap((thread) => {
      const location = this.#locations.get(thread.id);
      return location ? [{ ...thread, location }] : [];
    });
    const { changed, extra } = this.#listing;
    const hasReviewThread = this.threads.some(({ location }) => location.path === WHOLE_REVIEW);
    this.files = [
      ...(hasReviewThread ? [REVIEW_ENTRY] : []),
      ...this.#withUnchanged(changed),
      ...extra.filter(({ path }) => !this.#unchanged.has(path)),
    ];
    this.draftCount = [...this.#notes.values()].filter(isDraft).length;
    this.replyCount = this.threads.filter(({ notes }) => notes.at(-1)?.kind === "reply").length;
    this.findingCount = this.threads.filter(({ finding }) => finding?.state === "open").length;
  }

  /** A file that has left the diff, as by a rejection, stays in place, and so does its reader. */
  #withUnchanged(changed: FileDiff[]): FileDiff[] {
    const files = [...changed];
    for (const file of this.#unchanged.values()) {
      const next = this.#wereChanged.has(file.path)
        ? files.findIndex((other) => other.path > file.path && !isReadOnRequest(other))
        : -1;
      files.splice(next === -1 ? files.length : next, 0, file);
    }
    return files;
  }

  async #unchangedFile(path: string): Promise<FileDiff> {
    const lines = await readLinesOrNone(this.#comments.project, path);
    const remark = lines ? "not in this diff" : "no longer exists";
    const file = listedFile({ path, status: "unchanged", remark }, lines);
    await file.load();
    return file;
  }
}
