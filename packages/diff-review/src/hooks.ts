import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { confirmDelivery, waitingMessage } from "./comments/delivery.ts";
import { Notebook } from "./comments/notebook.ts";
import { recordPrompt, recordReply } from "./helpers/snapshot/turns.ts";
import { openWorkspace } from "./workspace.ts";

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
  if (host.resident && host.ui?.show) loadViewer();
  const workspace = await openWorkspace(host);
  const followUp = await waitingMessage(workspace, new Notebook(workspace, host), "take");
  return followUp === undefined ? undefined : { followUp };
}

/** A review is likely to follow a reply, so its code loads while the user reads that. */
function loadViewer(): void {
  const modules = [
    import("./pipeline.ts"),
    import("./changes/checkpoints.ts"),
    import("./viewer/run.ts"),
  ];
  // The command imports them again, and reports a failure.
  Promise.all(modules).catch(() => {});
}
