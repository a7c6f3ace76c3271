// Generated copy of packages/helpers/src/snapshot/turns.ts. Edit that file and run `pnpm sync`.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { explain } from "@pugi/toolkit/errors";
import { type Occasion, takeCheckpoint } from "./checkpoints.ts";
import { openStore, RefusedFolderError, type Store } from "./store.ts";

const LABEL_LENGTH = 200;
const UNNOTICED_WAIT_MS = 500;

let pending: Promise<void> = Promise.resolve();
let lastFailure: string | undefined;

export function recordStart(host: Host): Promise<void> {
  return record(host, { moment: "start" });
}

export function recordPrompt(prompt: Prompt, host: Host): Promise<void> {
  const label = prompt.text.trim().slice(0, LABEL_LENGTH);
  return record(host, { moment: "before", promptId: prompt.id, label });
}

export function recordReply(prompt: Pick<Prompt, "id">, host: Host): Promise<void> {
  return record(host, { moment: "after", promptId: prompt.id });
}

/**
 * Settles when nothing is being recorded. Await it before a tool runs or checkpoints are read. With
 * a host, a long wait is explained to the user.
 */
export function recordingDone(host?: Pick<Host, "progress">): Promise<void> {
  const timer = setTimeout(() => host?.progress("Taking a checkpoint"), UNNOTICED_WAIT_MS);
  return pending.finally(() => clearTimeout(timer));
}

/** A host that lives on does not wait: the files are swept while its model thinks. */
async function record(host: Host, occasion: Occasion): Promise<void> {
  const session = host.session?.id;
  pending = pending.then(async () => {
    // Even opening the store is left until the host has gone on with its turn.
    if (host.resident) await nextTurn();
    await takeAndTidy(host, { ...occasion, session });
  });
  if (!host.resident) await pending;
}

async function takeAndTidy(host: Host, occasion: Occasion): Promise<void> {
  let consequence = "No checkpoint was taken.";
  try {
    // The hook's signal is left out, as the work outlives the hook.
    const store = await openStore({ cwd: host.cwd, resident: host.resident });
    await takeCheckpoint(store, occasion);
    consequence = "The checkpoint store was not tidied.";
    if (occasion.moment === "start") await tidy(store, occasion.session);
    lastFailure = undefined;
  } catch (error) {
    if (error instanceof RefusedFolderError && occasion.moment !== "start") return;
    const failure = `${consequence} ${explain(error)}`;
    if (failure !== lastFailure) host.note(failure);
    lastFailure = failure;
  }
}

async function tidy(store: Store, session: string | undefined): Promise<void> {
  const [{ markLive }, { pruneIfDue }] = await Promise.all([
    import("./sessions.ts"),
    import("./prune.ts"),
  ]);
  if (session !== undefined) await markLive(store, session);
  await pruneIfDue(store);
}
