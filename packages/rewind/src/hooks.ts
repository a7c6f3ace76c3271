import type { Navigation } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { listCheckpoints, takeCheckpoint } from "./helpers/snapshot/checkpoints.ts";
import { setRetention } from "./helpers/snapshot/prune.ts";
import { findStore } from "./helpers/snapshot/store.ts";
import { recordingDone, recordStart } from "./helpers/snapshot/turns.ts";
import { readOptions } from "./options.ts";
import { INTERRUPTED, lastRestore } from "./restore/journal.ts";
import { keptPaths } from "./restore/kept.ts";

export async function startSession(host: Host): Promise<void> {
  const store = findStore(host);
  try {
    if (!store) return;
    if ((await lastRestore(store))?.underWay) host.note(INTERRUPTED);
    const { keepDays, maxStoreMegabytes } = await readOptions(store, host);
    await setRetention(store, { keepDays, maxStoreMegabytes });
  } finally {
    // A slip in an options file must not cost a checkpoint.
    await recordStart(host);
  }
}

/** Offers to take the files to where the conversation has gone. */
export async function followNavigation(
  { target, hostRestoredFiles }: Navigation,
  host: Host,
): Promise<void> {
  await recordingDone(host);
  const store = findStore(host);
  if (!store || !target) return;
  if (hostRestoredFiles) {
    // The host's redo would write over whatever is here.
    await takeCheckpoint(store, {
      moment: "manual",
      session: host.session?.id,
      label: "after the host's own undo",
    });
    return;
  }

  const checkpoint = (await listCheckpoints(store, target.sessionId)).findLast(
    ({ moment, promptId }) => moment === target.moment && promptId === target.promptId,
  );
  if (!checkpoint) return host.note("This point has no checkpoint, so the files stay as they are.");

  const [{ previewRestore }, { askFirst }] = await Promise.all([
    import("./rewind.ts"),
    import("./offer.ts"),
  ]);
  const request = {
    target: checkpoint,
    selection: { except: await keptPaths(store, host) },
  };
  const preview = await previewRestore(store, request);
  if (preview.changes.length === 0) return;
  if (!host.ui) {
    return host.note(`\`/rewind restore ${checkpoint.id}\` takes the files back to this point.`);
  }
  host.note((await askFirst(store, request, preview, host)).text);
}
