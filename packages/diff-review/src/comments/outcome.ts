import type { Host } from "@pugi/host/contract/host";
import { count } from "@pugi/toolkit/text/format";
import { type SendResult, waitingMessage } from "./delivery.ts";
import type { CommentStore } from "./store.ts";

export function sentText(sending: SendResult): string {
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
  comments: CommentStore,
  host: Pick<Host, "note">,
  { route, summary }: Pick<SendResult, "route"> & { summary: string },
): Promise<string> {
  if (route === "queue") return summary;
  const message = await waitingMessage(comments, route === "print" ? "take" : "copy");
  if (message === undefined) return summary;
  host.note(summary);
  return message;
}
