import { getOrCreate, memoize } from "@pugi/toolkit/maps";
import type { LineRange } from "../helpers/diff/follow.ts";
import { joinLines, type Side } from "../helpers/diff/lines.ts";
import { digest } from "../project.ts";
import type { Anchor, Note } from "./note.ts";

export interface Thread {
  id: string;
  anchor: Anchor;
  /** Oldest first. */
  notes: Note[];
  /** Anything said after a resolution opens the thread again. */
  isResolved: boolean;
}

export function threadsOf(notes: Iterable<Note>): Thread[] {
  const threads = new Map<string, Thread>();
  for (const note of [...notes].toSorted((a, b) => a.time - b.time || (a.id < b.id ? -1 : 1))) {
    const { thread: id, anchor } = note;
    const thread = getOrCreate(threads, id, () => ({ id, anchor, notes: [], isResolved: false }));
    thread.notes.push(note);
    thread.isResolved = note.kind === "resolution" || (isNotice(note) && note.state === "sent");
  }
  return [...threads.values()];
}

/** Some lines of one side of a file, or without a range the whole file. */
export interface Subject {
  path: string;
  side: Side;
  text: string[];
  range?: LineRange;
}

export function newThread(subject: Subject, others: Thread[]): Thread {
  let id: string;
  do id = `c${randomHex(5)}`;
  while (others.some((thread) => thread.id === id));
  return { id, anchor: anchorOf(subject), notes: [], isResolved: false };
}

export function anchorOf({ path, side, text, range }: Subject): Anchor {
  const quote = range ? text.slice(range.start - 1, range.end) : [];
  return { path, side, start: range?.start ?? 1, quote, original: originalName(text) };
}

/** It tells the agent what the user did to the files. It needs neither sending nor an answer. */
export function isNotice({ kind }: Note): boolean {
  return kind === "rejection" || kind === "undo";
}

export function isOnItsWay({ state }: Note): boolean {
  return state === "queued" || state === "waiting";
}

export function isDraft({ state }: Note): boolean {
  return state === "draft";
}

/** Thousands of findings can be on one file. */
export const originalName = memoize((text: string[]) => digest(joinLines(text)));

let lastTime = 0;

/** Keys that were typed ahead can begin two threads within a millisecond, and their order counts. */
function nextTime(): number {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime;
}

/** The next note of a thread. It sorts last even if the clock was put back. */
export function newNote(thread: Thread, kind: Note["kind"], text = ""): Note {
  return {
    id: randomHex(12),
    thread: thread.id,
    anchor: thread.anchor,
    time: Math.max(nextTime(), (thread.notes.at(-1)?.time ?? 0) + 1),
    kind,
    text,
    state: kind === "comment" || kind === "suggestion" ? "draft" : "sent",
  };
}

/** `undefined` for a comment on the whole file. */
export function rangeOf({ start, quote }: Anchor): LineRange | undefined {
  return quote.length === 0 ? undefined : { start, end: start + quote.length - 1 };
}

/** The quoted lines as the user would type them, without the CR of a CRLF file. */
export function quotedText({ quote }: Anchor): string {
  return quote.map((line) => line.replace(/\r$/, "")).join("\n");
}

/** "line 3" or "lines 3-5". */
export function rangeText({ start, end }: LineRange): string {
  return start === end ? `line ${start}` : `lines ${start}-${end}`;
}

function randomHex(digits: number): string {
  return Math.floor(Math.random() * 16 ** digits)
    .toString(16)
    .padStart(digits, "0");
}
