import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count } from "@pugi/host/text/count";
import type { Workspace } from "../workspace.ts";
import { waitingMessage } from "./delivery.ts";
import type { Notebook } from "./notebook.ts";

/** In an agent's own shell, as with no session at all, whoever reads our output gets the comments. */
export function routeOf({ session }: Workspace, host: Host): "agent" | "hooks" | "print" {
  if (host.agent) return "agent";
  return session === undefined || host.session ? "print" : "hooks";
}

export function sentText(sent: number, workspace: Workspace, host: Host): string {
  if (sent === 0) return "There are no drafts to send.";
  const comments = count(sent, "comment");
  return {
    agent: `${comments} queued for the agent.`,
    hooks: `${comments} will reach the agent when its turn ends, or with your next prompt.`,
    print: `${comments} printed.`,
  }[routeOf(workspace, host)];
}

/** With no agent attached, the result is the feedback itself, and the summary goes beside it. */
export async function outcomeOfSending(
  workspace: Workspace,
  notebook: Notebook,
  host: Host,
  summary: string,
): Promise<Outcome> {
  const route = routeOf(workspace, host);
  const message =
    route === "agent"
      ? undefined
      : await waitingMessage(workspace, notebook, route === "print" ? "take" : "copy");
  if (message !== undefined) host.note(summary);
  return { status: "ok", text: message ?? summary };
}
