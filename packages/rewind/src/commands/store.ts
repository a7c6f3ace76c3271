import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain } from "@pugi/toolkit/errors";
import { count, withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { applyOptions } from "../config/options.ts";
import { MEBIBYTE } from "../helpers/snapshot/base/limits.ts";
import { capture } from "../helpers/snapshot/capture.ts";
import { takeCheckpoint } from "../helpers/snapshot/checkpoints.ts";
import { storeBytes } from "../helpers/snapshot/gc.ts";
import { noteGap } from "../helpers/snapshot/left-out.ts";
import { readManifest } from "../helpers/snapshot/objects/manifest.ts";
import { prune, setRetention } from "../helpers/snapshot/prune.ts";
import { listCheckpoints } from "../helpers/snapshot/store/log.ts";
import { keptData, keptLines } from "../report/preview.ts";
import { timeOf } from "../report/timeline.ts";
import { INTERRUPTED, lastRestore } from "../restore/journal.ts";
import { openAndWarn, openWhenRecorded } from "./open.ts";

const MAX_SKIPPED_ROWS = 50;

export async function checkpoint(label: string | undefined, host: Host): Promise<Outcome> {
  const store = await openAndWarn(host);
  // A slip in an options file must not cost a checkpoint.
  await applyOptions(store, host).catch((error: unknown) => host.note(explain(error)));
  host.progress("Saving the files");
  const saved = await takeCheckpoint(store, {
    moment: "manual",
    session: host.session?.id,
    label,
  });
  const { id, tree, manifest } = saved;
  noteGap(store, saved, host);
  const skipped = readManifest(store, manifest).skipped.filter(
    ({ reason }) => reason !== "ignored",
  );
  return {
    status: "ok",
    text: [`Saved checkpoint ${id}.`, ...keptLines("Left out", skipped)].join("\n"),
    data: { id, tree, skipped: keptData(skipped) },
  };
}

export async function status(host: Host): Promise<Outcome> {
  const store = await openWhenRecorded(host);
  const { keepDays, maxStoreMegabytes } = await applyOptions(store, host);
  const journal = await lastRestore(store);
  const checkpoints = await listCheckpoints(store);
  const now = await capture(store);
  noteGap(store, now, host);
  const skipped = now.skipped.filter(({ reason }) => reason !== "ignored");
  const bytes = storeBytes(store);
  const latest = checkpoints.at(-1);

  const lines = [
    `Folder       ${printableLine(store.worktree)}`,
    `Store        ${printableLine(store.root)}`,
    `Size         ${megabytes(bytes)} of ${withCommas(maxStoreMegabytes)} MiB`,
    `Checkpoints  ${withCommas(checkpoints.length)}, kept for ${count(keepDays, "day")}`,
    `Latest       ${latest ? `${latest.id} (${timeOf(latest)})` : "none"}`,
    `Undo point   ${journal?.undo ?? "none"}`,
    ...keptLines("Left out, besides ignored files", skipped, { limit: MAX_SKIPPED_ROWS }),
    ...(journal?.underWay ? [INTERRUPTED] : []),
  ];
  const data = {
    folder: store.worktree,
    store: store.root,
    bytes,
    checkpoints: checkpoints.length,
    undoId: journal?.undo ?? null,
    interrupted: journal?.underWay !== undefined,
    skipped: keptData(skipped),
  };
  return { status: "ok", text: lines.join("\n"), data };
}

export async function pruneCommand(host: Host): Promise<Outcome> {
  const store = await openAndWarn(host);
  const { keepDays, maxStoreMegabytes } = await applyOptions(store, host);
  await setRetention(store, { keepDays, maxStoreMegabytes });
  host.progress("Pruning the store");
  const { removed, kept, bytes } = await prune(store);
  const text = `Removed ${count(removed, "checkpoint")} and kept ${withCommas(kept)}. The store takes ${megabytes(bytes)} MiB.`;
  return { status: "ok", text, data: { removed, kept, bytes } };
}

function megabytes(bytes: number): string {
  return (bytes / MEBIBYTE).toFixed(1);
}
