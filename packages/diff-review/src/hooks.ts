import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { confirmDelivery, queueWaiting, waitingMessage } from "./comments/delivery.ts";
import { closeInbox, openInbox } from "./comments/inbox.ts";
import { CommentStore } from "./comments/store.ts";
import { recordStart } from "./helpers/snapshot/session-start.ts";
import { recordingDone, recordPrompt, recordReply } from "./helpers/snapshot/turns.ts";
import { openProject } from "./project.ts";

export async function sessionStart(host: Host): Promise<void> {
  await recordStart(host);
  if (host.resident && host.agent) openInbox(host, host.agent);
}

export async function beforePrompt(
  prompt: Prompt,
  host: Host,
): Promise<{ context: string } | void> {
  await recordPrompt(prompt, host);
  const project = await openProject(host);
  const comments = new CommentStore(project, host);
  await confirmDelivery(comments, prompt.text);
  const context = await waitingMessage(project, comments, "take");
  return context === undefined ? undefined : { context };
}

export async function afterReply(
  prompt: Pick<Prompt, "id">,
  host: Host,
): Promise<{ followUp: string } | void> {
  await recordReply(prompt, host, "diff-review");
  const project = await openProject(host);
  const comments = new CommentStore(project, host);
  // A host may drop a follow-up after an interrupt. A queued message counts only once it arrives.
  if (host.agent) return queueWaiting(project, comments, host.agent);
  const followUp = await waitingMessage(project, comments, "take");
  return followUp === undefined ? undefined : { followUp };
}

export async function shutdown(host: Host): Promise<void> {
  await closeInbox(host);
  await recordingDone();
}
