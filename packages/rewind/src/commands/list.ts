import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { displayPath } from "../helpers/snapshot/base/paths.ts";
import { describeOtherStores } from "../helpers/snapshot/store/moves.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import {
  changedFiles,
  headOf,
  notableLeftOut,
  readTimeline,
  type TimelineEntry,
} from "../history/timeline.ts";
import { keptData } from "../report/preview.ts";
import { timelineLines } from "../report/timeline.ts";
import { openAndWarn } from "./open.ts";

const DEFAULT_ROWS = 20;

export async function list(flags: { all?: boolean }, format: string, host: Host): Promise<Outcome> {
  const store = await openAndWarn(host);
  const timeline = await readTimeline(store);
  if (format === "json") {
    const checkpoints = timeline.map((entry) => entryData(store, entry));
    return { status: "ok", text: "", data: { checkpoints } };
  }
  if (timeline.length === 0) {
    const none =
      "There are no checkpoints here yet. Each prompt takes one, and so does `rewind checkpoint`.";
    return {
      status: "ok",
      text: [none, ...describeOtherStores(store).map(printableLine)].join("\n"),
    };
  }

  const entries = flags.all ? timeline : timeline.filter(({ isRedundant }) => !isRedundant);
  const shown = flags.all ? entries : entries.slice(0, DEFAULT_ROWS);
  const rows = timelineLines(store, shown, host.session?.id);
  if (shown.length < entries.length) {
    rows.push(`--all lists ${count(entries.length - shown.length, "older checkpoint")}.`);
  }
  return { status: "ok", text: rows.join("\n") };
}

function entryData(store: Store, { checkpoint, span }: TimelineEntry): object {
  const { id, time, moment, label, session, promptId, tree } = checkpoint;
  const { branch, commit } = headOf(store, checkpoint) ?? {};
  const files = changedFiles(store, span)?.map(displayPath) ?? null;
  return {
    id,
    time: new Date(time).toISOString(),
    moment,
    label,
    session,
    promptId,
    branch,
    commit,
    tree,
    files,
    leftOut: keptData(notableLeftOut(store, span)),
  };
}
