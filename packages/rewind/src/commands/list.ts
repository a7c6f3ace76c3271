import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count } from "@pugi/toolkit/text/format";
import { shownPath } from "../helpers/snapshot/paths.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { changedFiles, readTimeline, type Stop, stopDetail, timeOf, titleOf } from "../timeline.ts";
import { openAndWarn } from "./open.ts";

const DEFAULT_ROWS = 20;

export async function list(flags: { all?: boolean }, format: string, host: Host): Promise<Outcome> {
  const store = await openAndWarn(host);
  const timeline = await readTimeline(store);
  if (format === "json") {
    const checkpoints = timeline.map((stop) => stopData(store, stop));
    return { status: "ok", text: "", data: { checkpoints } };
  }
  if (timeline.length === 0) {
    return {
      status: "ok",
      text: "There are no checkpoints here yet. Each prompt takes one, and so does `rewind checkpoint`.",
    };
  }

  const stops = flags.all ? timeline : timeline.filter(({ isRedundant }) => !isRedundant);
  const shown = flags.all ? stops : stops.slice(0, DEFAULT_ROWS);
  const timeWidth = shown.reduce((most, stop) => Math.max(most, timeOf(stop.checkpoint).length), 0);
  const rows = shown.map((stop) => {
    const { checkpoint } = stop;
    const detail = stopDetail(store, stop, host.session?.id);
    const columns = [checkpoint.id, timeOf(checkpoint).padStart(timeWidth), titleOf(checkpoint)];
    return [...columns, detail && `(${detail})`].join("  ").trimEnd();
  });
  if (shown.length < stops.length) {
    rows.push(`--all lists ${count(stops.length - shown.length, "older checkpoint")}.`);
  }
  return { status: "ok", text: rows.join("\n") };
}

function stopData(store: Store, { checkpoint, span }: Stop): object {
  const { id, time, moment, label, session, promptId, tree } = checkpoint;
  const files = changedFiles(store, span)?.map(shownPath) ?? null;
  return { id, time: new Date(time).toISOString(), moment, label, session, promptId, tree, files };
}
