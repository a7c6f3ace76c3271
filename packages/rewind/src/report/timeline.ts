import { truncate, withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { lastName, type RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Checkpoint } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { changedFiles, type TimelineEntry } from "../history/timeline.ts";
import { pathText } from "./preview.ts";

const MAX_TITLE_LENGTH = 60;
const NAMES_IN_DETAIL = 2;

/** What changed next, and whether this belongs to a session other than the user's. */
export function entryDetail(
  store: Store,
  { checkpoint, span }: TimelineEntry,
  session: string | undefined,
): string {
  const isForeign = session !== undefined && (checkpoint.session ?? session) !== session;
  const parts = [changesText(changedFiles(store, span)), isForeign ? "another session" : ""];
  return parts.filter(Boolean).join("; ");
}

function changesText(files: RawPath[] | undefined): string {
  if (!files) return "damaged";
  if (files.length === 0) return "";
  const names = files.slice(0, NAMES_IN_DETAIL).map((path) => pathText(lastName(path)));
  const more = files.length - names.length;
  return `then changed ${names.join(", ")}${more > 0 ? ` and ${withCommas(more)} more` : ""}`;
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
export function timeOf({ time }: Checkpoint): string {
  const [then = "", now = ""] = [time, Date.now()].map((instant) => {
    const offsetMs = new Date(instant).getTimezoneOffset() * 60_000;
    return new Date(instant - offsetMs).toISOString();
  });
  const date = then.slice(0, 10);
  return now.startsWith(date) ? then.slice(11, 19) : `${date} ${then.slice(11, 16)}`;
}
