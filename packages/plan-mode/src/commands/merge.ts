import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { UserError } from "@pugi/toolkit/errors";
import { mergePrompt } from "../agent/briefs.ts";
import type { Planning } from "../planners/planning.ts";
import { runReport } from "../plans/report.ts";
import { latestDrafts } from "../runs/run.ts";

/** Asks the user's own agent for plan M. With no agent to ask, it prints the request. */
export async function merge(planning: Planning, host: Host, wishes = ""): Promise<Outcome> {
  if (latestDrafts(planning.run).length === 0) {
    throw new UserError("There is no plan to start from.", "Wait for a planner, or retry one.");
  }
  await planning.resume();
  const prompt = mergePrompt(planning.run, wishes);
  if (!host.agent) {
    const save = `Without those tools, use \`plan-mode ask\` and \`plan-mode save FILE\`.`;
    const text = [prompt, save, runReport(planning.run)].join("\n\n");
    return { status: "ok", text, data: { prompt: text } };
  }
  await host.agent.send(prompt);
  return { status: "ok", text: "Asked the agent for plan M.", data: { prompt } };
}
