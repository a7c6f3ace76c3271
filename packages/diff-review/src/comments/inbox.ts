import type { Agent, Host } from "@pugi/host/contract/host";
import { explain } from "@pugi/toolkit/errors";
import { recordingDone } from "../helpers/snapshot/turns.ts";
import { queueWaiting } from "./delivery.ts";
import { listen } from "./listeners.ts";
import { openComments } from "./store.ts";

/** By session, the way to stop listening. */
const inboxes = new Map<string | undefined, Promise<(() => Promise<void>) | void>>();

/** A host that lives on passes a second terminal's comments to its agent as soon as they are sent. */
export function openInbox(host: Host, agent: Agent): void {
  const report = (error: unknown): void =>
    host.note(`Comments from a second terminal will wait for your next prompt. ${explain(error)}`);

  async function open(): Promise<() => Promise<void>> {
    // A second terminal finds the project through the store, so this one has to as well.
    await recordingDone();
    const comments = await openComments(host);
    let passing = Promise.resolve();
    const stop = await listen(comments.project, () => {
      passing = passing.then(() => queueWaiting(comments, agent)).catch(report);
    });
    return () => stop().then(() => passing);
  }
  if (!inboxes.has(host.session?.id)) inboxes.set(host.session?.id, open().catch(report));
}

export async function closeInbox({ session }: Host): Promise<void> {
  const opening = inboxes.get(session?.id);
  inboxes.delete(session?.id);
  const stop = await opening;
  await stop?.();
}
