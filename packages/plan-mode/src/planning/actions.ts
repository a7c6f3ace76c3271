// What the commands, the board and the agent's tools all do to a run.

import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { UserError } from "@pugi/toolkit/errors";
import { markdownLines } from "@pugi/toolkit/markdown/tree";
import { printableLine } from "@pugi/toolkit/text/printable";
import { similarity } from "../helpers/diff/follow.ts";
import { deactivate } from "../plans/active.ts";
import { mergePrompt } from "../plans/agent-prompts.ts";
import { checkPlanText } from "../plans/check.ts";
import { runCompletionHooks } from "../plans/completion-hooks.ts";
import { exportPlan } from "../plans/export.ts";
import { revisionReport, runReport } from "../plans/report.ts";
import { readRevision } from "../plans/revision.ts";
import { openComments } from "../runs/comments.ts";
import {
  findPlan,
  type Plan,
  type PlanRun,
  latestPlans,
  planName,
  namedPlan,
} from "../runs/run.ts";
import { post } from "./open.ts";
import type { Planning } from "./planning.ts";

const NEXT_STEPS = "Next: `/plan` opens it for comments, and `/plan-implement M` starts the work.";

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
export async function savePlanM(planning: Planning, text: string): Promise<string> {
  checkPlanText(text);
  const ids = planning.run.awaited.M ?? [];
  const isRevision = ids.length > 0;
  const basis =
    findPlan(planning.run, "M") ?? (isRevision ? nearestPlan(planning.run, text) : undefined);
  await planning.saveVersion("M", {
    ...(isRevision ? readRevision(text, ids, basis?.markdown) : { markdown: text }),
    basis: basis && { author: basis.author, version: basis.version },
  });
  const plan = namedPlan(planning.run, "M");
  post(planning.host, `${revisionReport(planning.run, plan)}\n\n${NEXT_STEPS}`);
  return [`Saved plan ${planName(planning.run, plan)}.`, ...plan.check.warnings].join("\n");
}

/** The plan that M built on, which need not be the one that the comments were on. */
function nearestPlan(run: PlanRun, text: string): Plan | undefined {
  const shared = ({ markdown }: Plan) => similarity(markdownLines(markdown), markdownLines(text));
  return latestPlans(run).toSorted((one, other) => shared(other) - shared(one))[0];
}

/** Ends the planners' processes, and gives the agent its edit tools back. */
export async function stop(planning: Planning): Promise<Outcome> {
  if (!planning.run.ended) await planning.end("stopped");
  await planning.closePlanners();
  const { run } = planning;
  const wasActive = await deactivate(planning.project.root, run);
  const released = wasActive ? " Changes are no longer compared with its plan." : "";
  const text = `Planning stopped. Run ${run.id} is saved.${released}`;
  return { status: "ok", text, data: { id: run.id, ended: run.ended } };
}

/** Asks the user's own agent for plan M, with every open comment. With no agent, it prints the request. */
export async function merge(planning: Planning, host: Host, wishes = ""): Promise<Outcome> {
  if (latestPlans(planning.run).length === 0) {
    throw new UserError("There is no plan to start from.", "Wait for a planner, or retry one.");
  }
  await planning.resume();
  const comments = openComments(planning.run);
  const ids = comments.map(({ id }) => id);
  await planning.markSent("M", ids);
  const prompt = mergePrompt(planning.run, wishes, comments);
  if (!host.agent) {
    const save = `Without those tools, use \`plan-mode ask\` and \`plan-mode save FILE\`.`;
    const text = [prompt, save, runReport(planning.run)].join("\n\n");
    return { status: "ok", text, data: { prompt: text } };
  }
  await host.agent.send(prompt);
  return { status: "ok", text: "Asked the agent for plan M.", data: { prompt } };
}
