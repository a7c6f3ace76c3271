// Generated copy of packages/helpers/src/snapshot/turns.ts. Edit that file and run `pnpm sync`.
import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { explain } from "@pugi/host/errors";
import { takeCheckpoint } from "./checkpoints.ts";
import { pruneIfDue } from "./prune.ts";
import { markLive } from "./sessions.ts";
import { openStore, type Store } from "./store.ts";
import { verifyAll, verifySome } from "./verify.ts";

const LABEL_LENGTH = 200;

let pending: Promise<void> = Promise.resolve();
let lastFailure: string | undefined;

export function recordStart(host: Host): Promise<void> {
  return record(host, async (store, session) => {
    await takeCheckpoint(store, { moment: "start", session });
    if (session !== undefined) await markLive(store, session);
    await pruneIfDue(store).catch((error: unknown) => {
      host.note(`Old checkpoints were not pruned. ${explain(error)}`);
    });
    // A fault here is one that the next checkpoint meets and reports.
    if (store.resident) verifyAll(store).catch(() => {});
  });
}

export function recordPrompt(prompt: Prompt, host: Host): Promise<void> {
  const label = prompt.text.trim().slice(0, LABEL_LENGTH);
  return record(host, (store, session) => {
    return takeCheckpoint(store, { moment: "before", session, promptId: prompt.id, label });
  });
}

export function recordReply(prompt: Pick<Prompt, "id">, host: Host): Promise<void> {
  return record(host, async (store, session) => {
    await takeCheckpoint(store, { moment: "after", session, promptId: prompt.id });
    // A short-lived process has no background, so it does a share at the end of each turn.
    if (!store.resident) await verifySome(store);
  });
}

/** Settles when nothing is being recorded. Await it before a tool runs or checkpoints are read. */
export function recordingDone(): Promise<void> {
  return pending;
}

/** A host that lives on does not wait: the files are swept while its model thinks. */
async function record(
  host: Host,
  work: (store: Store, session?: string) => Promise<unknown>,
): Promise<void> {
  const { cwd, resident, session } = host;
  pending = pending.then(async () => {
    try {
      // The hook's signal is left out, as the work outlives the hook.
      await work(await openStore({ cwd, resident }), session?.id);
      lastFailure = undefined;
    } catch (error) {
      const failure = `No checkpoint was taken. ${explain(error)}`;
      if (failure !== lastFailure) host.note(failure);
      lastFailure = failure;
    }
  });
  if (!resident) await pending;
}
