import type * as Markdown from "@pugi/toolkit/markdown/render";
import { wrap, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Theme } from "@pugi/toolkit/terminal/screen";
import { palette } from "@pugi/toolkit/terminal/style";
import { count } from "@pugi/toolkit/text/format";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import { WHOLE_REVIEW } from "../changes/file.ts";
import type { Note } from "../comments/note.ts";
import { isNotice, quotedText, rangeOf, rangeText } from "../comments/thread.ts";
import type { FindingThread, ShownThread } from "../findings/finding.ts";

/** One row of a thread, so that a reply longer than the screen scrolls like anything else. */
export interface CardItem {
  kind: "card";
  role: "label" | "quote" | "text" | "code" | "editor";
  text: string;
  /** Drawn after a label, less brightly. */
  detail?: string;
  thread: ShownThread;
  note?: Note;
  startsThread?: boolean;
}

export interface CardSettings {
  cardWidth: number;
  theme: Theme;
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

let markdownRows: typeof Markdown.markdownRows | undefined;

/** Await this before threads are shown. Its parser is too large to hold up the first frame. */
export async function loadMarkdown(): Promise<void> {
  ({ markdownRows } = await import("@pugi/toolkit/markdown/render"));
}

export function cardItems(thread: ShownThread, settings: CardSettings): CardItem[] {
  const rows: Row[] =
    thread.isResolved && !settings.showsResolved
      ? [{ role: "label", text: closedLabel(thread), detail: summaryOf(thread) }]
      : [...quoteRows(thread), ...thread.notes.flatMap((note) => noteRows(note, thread, settings))];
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

export function closedLabel({ finding, notes }: Pick<FindingThread, "finding" | "notes">): string {
  if (finding) return finding.state === "fixed" ? "Fixed" : "Dismissed";
  return notes.at(-1)?.kind === "rejection" ? "Rejected" : "Resolved";
}

/** What a thread is about, in one line. */
export function summaryOf({ finding, notes: [first] }: FindingThread): string {
  if (finding) return printableLine(`${finding.severity} ${finding.title}`);
  const text = first?.kind === "rejection" ? first.title : first?.text.trim().split("\n")[0];
  return printableLine(text ?? "");
}

function locationOf({ location, anchor }: ShownThread): string {
  if (location.path === WHOLE_REVIEW) return "";
  const range = location.outdated ? rangeOf(anchor) : location.lines;
  if (!range) return "whole file";
  const side = anchor.side === "old" ? "old " : "";
  return `${location.outdated ? "was " : ""}${side}${rangeText(range)}`;
}

function quoteRows({ location, anchor, notes }: ShownThread): Row[] {
  if (!location.outdated || notes.every(isNotice)) return [];
  const lines = anchor.quote.length === 0 ? [] : printable(quotedText(anchor)).split("\n");
  const shown = lines.slice(0, MAX_QUOTED_LINES);
  const rest = lines.length - shown.length;
  if (rest > 0) shown.push(`… ${count(rest, "more line")}`);
  return [
    { role: "label", text: "Outdated" },
    ...shown.map((text): Row => ({ role: "quote", text })),
  ];
}

function noteRows(note: Note, thread: ShownThread, settings: CardSettings): Row[] {
  const label: Row = { role: "label", ...labelOf(note, thread), note };
  if (note.id === settings.editing) return [label, { role: "editor", text: "", note }];
  const role = note.kind === "suggestion" && note.text !== "" ? "code" : "text";
  return [label, ...textRows(note, thread, settings).map((text): Row => ({ role, text, note }))];
}

function labelOf(note: Note, { finding }: ShownThread): Pick<Row, "text" | "detail"> {
  const title = printableLine(note.title ?? "");
  const detail = STATES[note.state];
  switch (note.kind) {
    case "comment":
      return { text: "You", detail };
    case "suggestion":
      return { text: "You suggest", detail };
    case "rejection":
      return { text: `You rejected ${title}` };
    case "undo":
      return { text: "You undid that" };
    case "reply":
      return { text: "Agent" };
    case "resolution":
      return { text: note.text === "" ? "Resolved" : "Dismissed" };
    case "finding":
      return { text: title, detail: finding?.state ?? "not in the latest report" };
  }
}

function textRows(
  note: Note,
  { finding }: ShownThread,
  { cardWidth, theme }: CardSettings,
): string[] {
  const text = printable(note.text.replaceAll("\r\n", "\n"));
  if (note.kind === "suggestion") {
    return text === ""
      ? ["Delete these lines."]
      : text.split("\n").flatMap((line) => wrap(line, cardWidth));
  }
  if (isNotice(note) || text === "") return [];
  const drawn = (markdown: string): string[] =>
    markdownRows?.(markdown, cardWidth, palette(theme)) ?? wrapWords(markdown, cardWidth);
  if (note.kind === "reply") return drawn(text);
  if (note.kind !== "finding") return wrapWords(text.trim(), cardWidth);

  // A title is plain text. Rows are scarce, so paragraphs follow each other directly.
  const [title = "", ...detail] = text.split("\n");
  const reason =
    finding?.reason && printable(`${closedLabel({ finding, notes: [] })}: ${finding.reason}`);
  return [
    ...wrapWords(palette(theme).bold(title), cardWidth),
    ...drawn(detail.join("\n")).filter((row) => row !== ""),
    ...(reason && (finding.dismiss || finding.state === "fixed")
      ? wrapWords(reason, cardWidth)
      : []),
  ];
}
