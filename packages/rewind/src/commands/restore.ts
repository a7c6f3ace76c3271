import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/toolkit/errors";
import { printable } from "@pugi/toolkit/text/printable";
import { keptPaths } from "../config/kept-paths.ts";
import { MEBIBYTE } from "../helpers/snapshot/base/limits.ts";
import type { Checkpoint } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { readPatch } from "../history/diff.ts";
import { findCheckpoint } from "../history/timeline.ts";
import { previewOutcome } from "../report/outcome.ts";
import { findRecorded, lastRestore } from "../restore/journal.ts";
import { previewRestore } from "../restore/restore.ts";
import type { RestoreRequest } from "../restore/scope.ts";
import { confirmAndRestore, type ConfirmFlags } from "./confirm.ts";
import { namedPaths } from "./named-paths.ts";
import { openAndWarn, openWhenRecorded } from "./open.ts";

const MAX_PATCH_BYTES = 32 * MEBIBYTE;

export async function show(
  operands: string[],
  flags: { patch?: boolean },
  host: Host,
): Promise<Outcome> {
  const store = await openAndWarn(host);
  const request = await readRequest(store, operands, host);
  const preview = await previewRestore(store, request);
  const outcome = previewOutcome(request, preview);
  if (!flags.patch) return outcome;
  const patch = (await readPatch(store, preview.trees, { maxBytes: MAX_PATCH_BYTES })).join("\n");
  const text = `${outcome.text}\n\n${printable(patch)}`;
  return { ...outcome, text, data: { ...outcome.data, patch } };
}

export async function restoreCommand(
  operands: string[],
  flags: ConfirmFlags,
  host: Host,
): Promise<Outcome> {
  const store = await openAndWarn(host);
  return restoreWhenIdle(store, await readRequest(store, operands, host), host, flags);
}

export async function undo(flags: ConfirmFlags, host: Host): Promise<Outcome> {
  const store = await openWhenRecorded(host);
  const journal = await lastRestore(store);
  if (!journal) {
    return {
      status: "blocked",
      text: "Nothing has been restored here, so there is nothing to undo.",
    };
  }
  const request = await wholeRequest(store, await findRecorded(store, journal.undo), host);
  return restoreWhenIdle(store, request, host, flags);
}

export async function finish(flags: ConfirmFlags, host: Host): Promise<Outcome> {
  const store = await openWhenRecorded(host);
  const journal = await lastRestore(store);
  if (!journal?.underWay) return { status: "blocked", text: "No restore was interrupted here." };
  const request = {
    ...(await wholeRequest(store, await findRecorded(store, journal.underWay.target), host)),
    selection: journal.underWay.selection,
    firstUndoPoint: await findRecorded(store, journal.undo),
  };
  return restoreWhenIdle(store, request, host, flags);
}

async function restoreWhenIdle(
  store: Store,
  request: RestoreRequest,
  host: Host,
  flags: ConfirmFlags,
): Promise<Outcome> {
  return (await refuseIfBusy(host)) ?? confirmAndRestore(store, request, host, flags);
}

export async function refuseIfBusy(host: Host): Promise<Outcome | undefined> {
  if (!(await host.agent?.isBusy())) return undefined;
  return {
    status: "blocked",
    text: "The agent is still working. Stop it or wait, then try again.",
  };
}

export async function wholeRequest(
  store: Store,
  target: Checkpoint,
  host: Host,
): Promise<RestoreRequest> {
  const protectedPaths = await keptPaths(store, host);
  return { target, selection: { except: [] }, session: host.session?.id, protectedPaths };
}

async function readRequest(
  store: Store,
  [id, ...paths]: string[],
  host: Host,
): Promise<RestoreRequest> {
  if (id === undefined) {
    throw new UsageError("No checkpoint was named.", "See `rewind list` for the ids.");
  }
  const request = await wholeRequest(store, await findCheckpoint(store, id), host);
  const named = await namedPaths(store, request.target, host.cwd, paths);
  const only = named.length === 0 || named.includes("") ? undefined : named;
  return { ...request, selection: { only, except: [], named } };
}
