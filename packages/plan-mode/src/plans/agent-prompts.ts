// What the user's own agent, M, is told.

import type { PlanComment } from "../runs/comments.ts";
import { type Plan, findPlan, type PlanRun, taskLine } from "../runs/run.ts";
import { paragraphs } from "./report.ts";
import { commentsPrompt } from "./revision.ts";

export function mergePrompt(run: PlanRun, wishes = "", comments: PlanComment[] = []): string {
  const task = taskLine(run, 200);
  const aim = findPlan(run, "M")
    ? `Revise plan M for "${task}". Read it and the other plans with plan_read.`
    : `Write plan M for "${task}". Read the plans with plan_read. Keep the best of each, and say \
where you chose between them and why.`;
  const request = `${aim} Settle doubts in the code, or with plan_ask. Save the result with \
plan_save, and change no file.`;
  return paragraphs(request, wishes, comments.length > 0 && commentsPrompt(run, comments));
}

/** It names the task first, as lists of turns and sessions show only the start of a prompt. */
export function implementPrompt(run: PlanRun, plan: Plan, document: string): string {
  return `Implement plan ${plan.author}: ${taskLine(run, 200)}

Planning is over, and you may change files. Verify the result as the plan says. Where the code \
proves the plan wrong, say so.

${document}`;
}
