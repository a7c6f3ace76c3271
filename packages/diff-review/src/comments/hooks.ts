// Comments reach the agent with its next prompt, or at the end of its turn.

import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { confirmDelivery, queueWaiting, waitingMessage } from "./delivery.ts";
import { openComments } from "./store.ts";
import { isOnItsWay } from "./thread.ts";

export async function deliverWithPrompt(
  prompt: Prompt,
  host: Host,
): Promise<{ context: string } | void> {
  const comments = await openComments(host);
  await confirmDelivery(comments, prompt.text);
  const context = await waitingMessage(comments, "take");
  return context === undefined ? undefined : { context };
}

export async function deliverAfterReply(host: Host): Promise<{ followUp: string } | void> {
  const comments = await openComments(host);
  // A host may drop a follow-up after an interrupt. A queued message counts only once it arrives.
  if (host.agent) return queueWaiting(comments, host.agent);
  const followUp = await waitingMessage(comments, "take");
  return followUp === undefined ? undefined : { followUp };
}

export async function hasUndelivered(host: Host): Promise<boolean> {
  const notes = await (await openComments(host)).notes();
  return notes.some((note) => isOnItsWay(note) && note.session === host.session?.id);
}
