// What the user's own agent, M, is told.

import { type Plan, findPlan, type PlanRun } from "../runs/run.ts";
import { planDocument } from "./handover.ts";
import { taskLine } from "./report.ts";

export const HOLD_REASON = `Plan mode is on, so files stay as they are. Put the change in the plan \
with plan_save. The user ends plan mode with /plan-implement, /plan-export or /plan-stop.`;

export function planningContext(run: PlanRun): string {
  return `Plan mode is on for the task "${taskLine(run, 200)}". You are M: discuss and refine the \
plans, and change no file, by tool or by shell, until the user implements, exports or stops. \
plan_read shows the plans, plan_ask questions a planner, and plan_save keeps a new version of plan M.`;
}

export function mergePrompt(run: PlanRun, wishes = ""): string {
  const verb = findPlan(run, "M") ? "Revise" : "Write";
  const request = `${verb} plan M for "${taskLine(run, 200)}". Read the plans with plan_read. Keep \
the best of each, and say where you chose between them and why. Settle doubts in the code, or with \
plan_ask. Save the result with plan_save, and change no file.`;
  return [request, wishes].filter(Boolean).join("\n\n");
}

/** It names the task first, as lists of turns and sessions show only the start of a prompt. */
export function implementPrompt(run: PlanRun, plan: Plan): string {
  return `Implement plan ${plan.author}: ${taskLine(run, 200)}

Planning is over, and you may change files. Verify the result as the plan says. Where the code \
proves the plan wrong, say so.

${planDocument(run, plan)}`;
}
