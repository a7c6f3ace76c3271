import type { Navigation } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { askFirst } from "../commands/confirm.ts";
import { wholeRequest } from "../commands/restore.ts";
import { takeCheckpoint } from "../helpers/snapshot/checkpoints.ts";
import { listCheckpoints } from "../helpers/snapshot/store/log.ts";
import { findStore } from "../helpers/snapshot/store/store.ts";
import { recordingDone } from "../helpers/snapshot/turns.ts";
import { previewOutcome } from "../report/outcome.ts";
import { previewRestore } from "../restore/restore.ts";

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

  const request = await wholeRequest(store, checkpoint, host);
  const preview = await previewRestore(store, request);
  if (preview.changes.length === 0) {
    if (preview.kept.length > 0) host.note(previewOutcome(request, preview).text);
    return;
  }
  if (!host.ui) {
    return host.note(`\`/rewind restore ${checkpoint.id}\` takes the files back to this point.`);
  }
  host.note((await askFirst(store, request, preview, host)).text);
}
