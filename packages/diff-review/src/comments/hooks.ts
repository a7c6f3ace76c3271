// Comments reach the agent with its next prompt, or at the end of its turn.

import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { openProject } from "../project.ts";
import { confirmDelivery, queueWaiting, waitingMessage } from "./delivery.ts";
import { CommentStore } from "./store.ts";
import { isOnItsWay } from "./thread.ts";

export async function deliverWithPrompt(
  prompt: Prompt,
  host: Host,
): Promise<{ context: string } | void> {
  const project = await openProject(host);
  const comments = new CommentStore(project, host);
  await confirmDelivery(comments, prompt.text);
  const context = await waitingMessage(project, comments, "take");
  return context === undefined ? undefined : { context };
}

export async function deliverAfterReply(host: Host): Promise<{ followUp: string } | void> {
  const project = await openProject(host);
  const comments = new CommentStore(project, host);
  // A host may drop a follow-up after an interrupt. A queued message counts only once it arrives.
  if (host.agent) return queueWaiting(project, comments, host.agent);
  const followUp = await waitingMessage(project, comments, "take");
  return followUp === undefined ? undefined : { followUp };
}

export async function hasUndelivered(host: Host): Promise<boolean> {
  const project = await openProject(host);
  const notes = await new CommentStore(project, host).notes();
  return notes.some((note) => isOnItsWay(note) && note.session === project.session);
}
