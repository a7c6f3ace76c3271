import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { confirmDelivery, queueWaiting, waitingMessage } from "./comments/delivery.ts";
import { closeInbox, openInbox } from "./comments/inbox.ts";
import { Notebook } from "./comments/notebook.ts";
import { recordStart } from "./helpers/snapshot/session-start.ts";
import { recordingDone, recordPrompt, recordReply } from "./helpers/snapshot/turns.ts";
import { openWorkspace } from "./workspace.ts";

export async function sessionStart(host: Host): Promise<void> {
  await recordStart(host);
  if (host.resident && host.agent) openInbox(host, host.agent);
}

export async function beforePrompt(
  prompt: Prompt,
  host: Host,
): Promise<{ context: string } | void> {
  await recordPrompt(prompt, host);
  const workspace = await openWorkspace(host);
  const notebook = new Notebook(workspace, host);
  await confirmDelivery(notebook, prompt.text);
  const context = await waitingMessage(workspace, notebook, "take");
  return context === undefined ? undefined : { context };
}

export async function afterReply(
  prompt: Pick<Prompt, "id">,
  host: Host,
): Promise<{ followUp: string } | void> {
  await recordReply(prompt, host);
  // The command loads the same code, and reports a failure.
  if (host.resident && host.ui?.show) prepareViewer().catch(() => {});
  const workspace = await openWorkspace(host);
  const notebook = new Notebook(workspace, host);
  // A host may drop a follow-up after an interrupt. A queued message counts only once it arrives.
  if (host.agent) return queueWaiting(workspace, notebook, host.agent);
  const followUp = await waitingMessage(workspace, notebook, "take");
  return followUp === undefined ? undefined : { followUp };
}

export async function shutdown(host: Host): Promise<void> {
  await closeInbox(host);
  await recordingDone();
}

/** A review is likely to follow a reply, so its code loads while the user reads that. */
async function prepareViewer(): Promise<void> {
  const [{ rehearse }] = await Promise.all([
    import("./draw/rehearse.ts"),
    import("./pipeline.ts"),
    import("./changes/checkpoints.ts"),
    import("./viewer/run.ts"),
  ]);
  rehearse();
}
