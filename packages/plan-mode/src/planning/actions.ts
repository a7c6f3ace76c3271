// What the commands, the board and the agent's tools all do to a run.

import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { UserError } from "@pugi/toolkit/errors";
import { printableLine } from "@pugi/toolkit/text/printable";
import { mergePrompt } from "../plans/agent-prompts.ts";
import { checkLength } from "../plans/check.ts";
import { runCompletionHooks } from "../plans/completion-hooks.ts";
import { exportPlan } from "../plans/handover.ts";
import { planReport, runReport } from "../plans/report.ts";
import { type Plan, latestPlans, planName, namedPlan } from "../runs/run.ts";
import { post } from "./open.ts";
import type { Planning } from "./planning.ts";

export async function exportAndEnd(
  planning: Planning,
  plan: Plan,
  signal: AbortSignal,
  target?: string,
): Promise<Outcome> {
  const { project, run } = planning;
  const path = await exportPlan(project, run, plan, target);
  await planning.end("exported");
  const hookFailures = await runCompletionHooks(project, "export", path, signal);
  const done = `Exported plan ${planName(run, plan)} to ${printableLine(path)}`;
  return { status: "ok", text: [done, ...hookFailures].join("\n"), data: { path, hookFailures } };
}

/** Returns what its author needs to hear: the version's name, and what to correct. */
export async function savePlanM(planning: Planning, markdown: string): Promise<string> {
  if (markdown.trim() === "") throw new UserError("The plan is empty.", "Give the whole plan.");
  checkLength(markdown, "plan");
  await planning.saveMerged(markdown);
  const plan = namedPlan(planning.run, "M");
  post(planning.host, planReport(planning.run, plan));
  return [`Saved plan ${planName(planning.run, plan)}.`, ...plan.check.warnings].join("\n");
}

/** Ends the planners' processes, and gives the agent its edit tools back. */
export async function stop(planning: Planning): Promise<Outcome> {
  if (!planning.run.ended) await planning.end("stopped");
  await planning.closePlanners();
  const { run } = planning;
  const text = `Planning stopped. Run ${run.id} is saved.`;
  return { status: "ok", text, data: { id: run.id, ended: run.ended } };
}

/** Asks the user's own agent for plan M. With no agent to ask, it prints the request. */
export async function merge(planning: Planning, host: Host, wishes = ""): Promise<Outcome> {
  if (latestPlans(planning.run).length === 0) {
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
