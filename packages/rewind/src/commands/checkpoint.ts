import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { takeCheckpoint } from "../helpers/snapshot/checkpoints.ts";
import { readManifest } from "../helpers/snapshot/objects/manifest.ts";
import { keptData, keptLines } from "../report/preview.ts";
import { openAndWarn } from "./open.ts";

export async function checkpoint(label: string | undefined, host: Host): Promise<Outcome> {
  const store = await openAndWarn(host);
  host.progress("Saving the files");
  const { id, tree, manifest } = await takeCheckpoint(store, {
    moment: "manual",
    session: host.session?.id,
    label,
  });
  const skipped = readManifest(store, manifest).skipped.filter(
    ({ reason }) => reason !== "ignored",
  );
  return {
    status: "ok",
    text: [`Saved checkpoint ${id}.`, ...keptLines("Left out", skipped)].join("\n"),
    data: { id, tree, skipped: keptData(skipped) },
  };
}
