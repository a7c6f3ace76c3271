import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count } from "@pugi/toolkit/text/format";
import { displayPath } from "../helpers/snapshot/base/paths.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { changedFiles, readTimeline, type TimelineEntry } from "../history/timeline.ts";
import { entryDetail, timeOf, titleOf } from "../report/timeline.ts";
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
    return {
      status: "ok",
      text: "There are no checkpoints here yet. Each prompt takes one, and so does `rewind checkpoint`.",
    };
  }

  const entries = flags.all ? timeline : timeline.filter(({ isRedundant }) => !isRedundant);
  const shown = flags.all ? entries : entries.slice(0, DEFAULT_ROWS);
  const timeWidth = shown.reduce(
    (most, entry) => Math.max(most, timeOf(entry.checkpoint).length),
    0,
  );
  const rows = shown.map((entry) => {
    const { checkpoint } = entry;
    const detail = entryDetail(store, entry, host.session?.id);
    const columns = [checkpoint.id, timeOf(checkpoint).padStart(timeWidth), titleOf(checkpoint)];
    return [...columns, detail && `(${detail})`].join("  ").trimEnd();
  });
  if (shown.length < entries.length) {
    rows.push(`--all lists ${count(entries.length - shown.length, "older checkpoint")}.`);
  }
  return { status: "ok", text: rows.join("\n") };
}

function entryData(store: Store, { checkpoint, span }: TimelineEntry): object {
  const { id, time, moment, label, session, promptId, tree } = checkpoint;
  const files = changedFiles(store, span)?.map(displayPath) ?? null;
  return { id, time: new Date(time).toISOString(), moment, label, session, promptId, tree, files };
}
