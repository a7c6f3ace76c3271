import type { Host } from "@pugi/host/contract/host";
import { count } from "@pugi/toolkit/text/format";
import type { Workspace } from "../workspace.ts";
import { type Sending, waitingMessage } from "./delivery.ts";
import type { Notebook } from "./notebook.ts";

export function sentText(sending: Sending): string {
  if (sending.count === 0) return "There are no drafts to send.";
  const comments = count(sending.count, "comment");
  return {
    queue: `${comments} sent to the agent.`,
    hooks: `${comments} left for the end of the agent's turn. If it is idle, send it any prompt.`,
    print: `${comments} printed.`,
  }[sending.route];
}

/** Unless the agent has it already, the result is the feedback itself, with the summary beside it. */
export async function resultOfSending(
  workspace: Workspace,
  notebook: Notebook,
  host: Pick<Host, "note">,
  { route, summary }: Pick<Sending, "route"> & { summary: string },
): Promise<string> {
  if (route === "queue") return summary;
  const message = await waitingMessage(workspace, notebook, route === "print" ? "take" : "copy");
  if (message === undefined) return summary;
  host.note(summary);
  return message;
}
