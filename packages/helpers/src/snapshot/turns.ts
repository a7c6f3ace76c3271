import { setImmediate as nextTurn } from "node:timers/promises";
import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { explain } from "@pugi/toolkit/errors";
import { takeCheckpoint } from "./checkpoints.ts";
import type { Checkpoint, Trigger } from "./store/log.ts";
import { openStore, RefusedFolderError, type Store } from "./store/store.ts";

const LABEL_LENGTH = 200;
const UNNOTICED_WAIT_MS = 500;

interface Recording {
  /** The name of the plugin that asks. */
  plugin?: string;
  afterwards?(store: Store, checkpoint: Checkpoint): Promise<void>;
}

let pending: Promise<void> = Promise.resolve();
let lastFailure: string | undefined;

export function recordPrompt(prompt: Prompt, host: Host): Promise<void> {
  const label = prompt.text.trim().slice(0, LABEL_LENGTH);
  return recordEvent(host, { moment: "before", promptId: prompt.id, label });
}

export function recordReply(prompt: Pick<Prompt, "id">, host: Host, plugin: string): Promise<void> {
  return recordEvent(host, { moment: "after", promptId: prompt.id }, { plugin });
}

/**
 * Settles when nothing is being recorded. Await it before a tool runs or checkpoints are read. With
 * a host, a long wait is explained to the user.
 */
export function recordingDone(host?: Pick<Host, "progress">): Promise<void> {
  const timer = setTimeout(() => host?.progress("Taking a checkpoint"), UNNOTICED_WAIT_MS);
  return pending.finally(() => clearTimeout(timer));
}

/** A long-running host does not wait: the files are scanned while its model thinks. */
export async function recordEvent(
  host: Host,
  trigger: Trigger,
  recording: Recording = {},
): Promise<void> {
  const session = host.session?.id;
  pending = pending.then(async () => {
    // Even opening the store is left until the host has gone on with its turn.
    if (host.resident) await nextTurn();
    await takeAndReport(host, { ...trigger, session }, recording);
  });
  if (!host.resident) await pending;
}

async function takeAndReport(host: Host, trigger: Trigger, recording: Recording): Promise<void> {
  let consequence = "No checkpoint was taken.";
  try {
    // The hook's signal is left out, as the work outlives the hook.
    const store = await openStore({ cwd: host.cwd, resident: host.resident });
    const checkpoint = await takeCheckpoint(store, trigger, recording.plugin);
    consequence = "The checkpoint store was not pruned.";
    await recording.afterwards?.(store, checkpoint);
    lastFailure = undefined;
  } catch (error) {
    if (error instanceof RefusedFolderError && trigger.moment !== "start") return;
    const failure = `${consequence} ${explain(error)}`;
    if (failure !== lastFailure) host.note(failure);
    lastFailure = failure;
  }
}
