import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/toolkit/errors";
import { printable } from "@pugi/toolkit/text/printable";
import type { Checkpoint } from "../helpers/snapshot/checkpoints.ts";
import { MEBIBYTE } from "../helpers/snapshot/limits.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { type Consent, offerRestore, showPreview } from "../offer.ts";
import { readPatch } from "../preview/diff.ts";
import { findRecorded, lastRestore } from "../restore/journal.ts";
import { keptPaths } from "../restore/kept.ts";
import { namedPaths } from "../restore/named.ts";
import { previewRestore, type Request } from "../rewind.ts";
import { findCheckpoint } from "../timeline.ts";
import { openAndWarn, openSettled } from "./open.ts";

const MAX_PATCH_BYTES = 32 * MEBIBYTE;

export async function show(
  operands: string[],
  flags: { patch?: boolean },
  host: Host,
): Promise<Outcome> {
  const store = await openAndWarn(host);
  const request = await readRequest(store, operands, host);
  const preview = await previewRestore(store, request);
  const outcome = showPreview(request, preview);
  if (!flags.patch) return outcome;
  const patch = (await readPatch(store, preview.trees, { maxBytes: MAX_PATCH_BYTES })).join("\n");
  const text = `${outcome.text}\n\n${printable(patch)}`;
  return { ...outcome, text, data: { ...outcome.data, patch } };
}

export async function restoreCommand(
  operands: string[],
  consent: Consent,
  host: Host,
): Promise<Outcome> {
  const store = await openAndWarn(host);
  return offerWhenIdle(store, await readRequest(store, operands, host), host, consent);
}

export async function undo(consent: Consent, host: Host): Promise<Outcome> {
  const store = await openSettled(host);
  const journal = await lastRestore(store);
  if (!journal) {
    return {
      status: "blocked",
      text: "Nothing has been restored here, so there is nothing to undo.",
    };
  }
  const request = await wholeRequest(store, await findRecorded(store, journal.undo), host);
  return offerWhenIdle(store, request, host, consent);
}

export async function finish(consent: Consent, host: Host): Promise<Outcome> {
  const store = await openSettled(host);
  const journal = await lastRestore(store);
  if (!journal?.underWay) return { status: "blocked", text: "No restore was interrupted here." };
  const request = {
    target: await findRecorded(store, journal.underWay.target),
    selection: journal.underWay.selection,
    firstUndoPoint: await findRecorded(store, journal.undo),
  };
  return offerWhenIdle(store, request, host, consent);
}

async function offerWhenIdle(
  store: Store,
  request: Request,
  host: Host,
  consent: Consent,
): Promise<Outcome> {
  return (await refuseIfBusy(host)) ?? offerRestore(store, request, host, consent);
}

export async function refuseIfBusy(host: Host): Promise<Outcome | undefined> {
  if (!(await host.agent?.isBusy())) return undefined;
  return {
    status: "blocked",
    text: "The agent is still working. Stop it or wait, then try again.",
  };
}

export async function wholeRequest(store: Store, target: Checkpoint, host: Host): Promise<Request> {
  return { target, selection: { except: await keptPaths(store, host) } };
}

async function readRequest(store: Store, [id, ...paths]: string[], host: Host): Promise<Request> {
  if (id === undefined) {
    throw new UsageError("No checkpoint was named.", "See `rewind list` for the ids.");
  }
  const { target, selection } = await wholeRequest(store, await findCheckpoint(store, id), host);
  const only = await namedPaths(store, target, host.cwd, paths);
  return { target, selection: { ...selection, only } };
}
