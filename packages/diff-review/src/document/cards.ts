import { wrap, wrapWords } from "@pugi/toolkit/terminal/row";
import { count } from "@pugi/toolkit/text/format";
import { printable } from "@pugi/toolkit/text/printable";
import type { LocatedThread } from "../comments/locate.ts";
import type { Note } from "../comments/note.ts";
import { quotedText, rangeOf, rangeText } from "../comments/thread.ts";

/** One row of a thread, so that a reply longer than the screen scrolls like anything else. */
export interface CardItem {
  kind: "card";
  role: "label" | "quote" | "text" | "code" | "editor";
  text: string;
  /** Drawn after a label, less brightly. */
  detail?: string;
  thread: LocatedThread;
  note?: Note;
  startsThread?: boolean;
}

export interface CardSettings {
  cardWidth: number;
  showsResolved: boolean;
  /** The id of the note that is being typed. */
  editing?: string;
}

type Row = Omit<CardItem, "kind" | "thread">;

const MAX_QUOTED_LINES = 6;
const STATES: Record<Note["state"], string> = {
  draft: "draft",
  queued: "queued for the agent",
  waiting: "waiting to be delivered",
  sent: "sent",
};

export function cardItems(thread: LocatedThread, settings: CardSettings): CardItem[] {
  const rows: Row[] =
    thread.isResolved && !settings.showsResolved
      ? [{ role: "label", text: "Resolved" }]
      : [...quoteRows(thread), ...thread.notes.flatMap((note) => noteRows(note, settings))];
  return rows.map((row, index) => ({
    ...row,
    kind: "card",
    thread,
    ...(index === 0 && {
      startsThread: true,
      detail: [row.detail, locationOf(thread), thread.id].filter(Boolean).join(" · "),
    }),
  }));
}

function locationOf({ location, anchor }: LocatedThread): string {
  const range = location.outdated ? rangeOf(anchor) : location.lines;
  if (!range) return "whole file";
  const side = anchor.side === "old" ? "old " : "";
  return `${location.outdated ? "was " : ""}${side}${rangeText(range)}`;
}

function quoteRows({ location, anchor }: LocatedThread): Row[] {
  if (!location.outdated) return [];
  const lines = anchor.quote.length === 0 ? [] : printable(quotedText(anchor)).split("\n");
  const shown = lines.slice(0, MAX_QUOTED_LINES);
  const rest = lines.length - shown.length;
  if (rest > 0) shown.push(`… ${count(rest, "more line")}`);
  return [
    { role: "label", text: "Outdated" },
    ...shown.map((text): Row => ({ role: "quote", text })),
  ];
}

function noteRows(note: Note, { cardWidth, editing }: CardSettings): Row[] {
  if (note.kind === "resolution") return [{ role: "label", text: "Resolved", note }];
  const isCode = note.kind === "suggestion";
  const label: Row =
    note.kind === "reply"
      ? { role: "label", text: "Agent", note }
      : { role: "label", text: isCode ? "You suggest" : "You", detail: STATES[note.state], note };
  if (note.id === editing) return [label, { role: "editor", text: "", note }];
  if (isCode && note.text === "") {
    return [label, { role: "text", text: "Delete these lines.", note }];
  }

  const text = printable(note.text.replaceAll("\r\n", "\n"));
  const lines = isCode
    ? text.split("\n").flatMap((line) => wrap(line, cardWidth))
    : wrapWords(text.trim(), cardWidth);
  return [
    label,
    ...lines.map((line): Row => ({ role: isCode ? "code" : "text", text: line, note })),
  ];
}
