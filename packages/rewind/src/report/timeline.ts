import { clip } from "@pugi/toolkit/terminal/row";
import { truncate, withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { lastName, type RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Head } from "../helpers/snapshot/objects/manifest.ts";
import type { Checkpoint } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import {
  changedFiles,
  headOf,
  notableLeftOut,
  type Span,
  type TimelineEntry,
} from "../history/timeline.ts";
import { headName, pathText } from "./preview.ts";

const MAX_TITLE_LENGTH = 60;
const LIST_WIDTH = 80;
const NAMES_IN_DETAIL = 2;

/** The list, under a heading for each run of one day, branch and session. It fits 80 columns. */
export function timelineLines(
  store: Store,
  entries: TimelineEntry[],
  session: string | undefined,
): string[] {
  const lines: string[] = [];
  let lastHeading: string | undefined;
  for (const { checkpoint, span } of entries) {
    const [date, time] = localTime(checkpoint.time);
    const head = headOf(store, checkpoint);
    const owner = checkpoint.session === session ? "this session" : `session ${checkpoint.session}`;
    const heading = [date, head && headName(head), checkpoint.session && owner]
      .filter(Boolean)
      .join(", ");
    if (heading !== lastHeading) lines.push(printableLine(heading));
    lastHeading = heading;

    const start = `  ${checkpoint.id}  ${time}  `;
    const changes = changesText(store, span);
    lines.push(start + titleOf(checkpoint, LIST_WIDTH - start.length - 'before ""'.length));
    if (changes) lines.push(" ".repeat(start.length) + changes);
  }
  return lines.map((line) => clip(line, LIST_WIDTH, "…"));
}

/** Whether a checkpoint is of another session or branch than the user's, and what changed next. */
export function entryDetail(
  store: Store,
  { checkpoint, span }: TimelineEntry,
  here: { session?: string; head?: Head },
): string {
  const head = headOf(store, checkpoint);
  const isOtherBranch = head && here.head && head.branch !== here.head.branch;
  const isOtherSession = checkpoint.session && here.session && checkpoint.session !== here.session;
  const parts = [
    isOtherBranch && printableLine(`on ${headName(head)}`),
    isOtherSession && "another session",
    changesText(store, span),
  ];
  return parts.filter(Boolean).join("; ");
}

function changesText(store: Store, span: Span): string {
  const files = changedFiles(store, span);
  if (!files) return "damaged";
  const all = new Set([...files, ...notableLeftOut(store, span).map(({ path }) => path)]);
  return all.size === 0 ? "" : `then changed ${someNames([...all])}`;
}

export function someNames(files: RawPath[]): string {
  const names = files.slice(0, NAMES_IN_DETAIL).map((path) => pathText(lastName(path)));
  const more = files.length - names.length;
  return `${names.join(", ")}${more > 0 ? ` and ${withCommas(more)} more` : ""}`;
}

export function titleOf({ moment, label = "" }: Checkpoint, maxLength = MAX_TITLE_LENGTH): string {
  const words = printableLine(truncate(label.replace(/\s+/g, " "), maxLength));
  const titles = {
    start: "session start",
    before: `before "${words}"`,
    after: "end of turn",
    manual: words || "checkpoint",
    undo: `before restoring ${words}`,
  };
  return titles[moment];
}

/** Local time, with the date unless it is today's. */
export function timeOf(checkpoint: Checkpoint): string {
  const [date, time] = localTime(checkpoint.time);
  return date === localTime(Date.now())[0] ? time : `${date} ${time.slice(0, 5)}`;
}

function localTime(instant: number): [date: string, time: string] {
  const offsetMs = new Date(instant).getTimezoneOffset() * 60_000;
  const text = new Date(instant - offsetMs).toISOString();
  return [text.slice(0, 10), text.slice(11, 19)];
}
