// A run as Markdown, for the chat, a pipe and the agent alike.

import type { Outcome } from "@pugi/host/contract/plugin";
import type { Usage } from "@pugi/host/contract/runner";
import { truncate, withCommas } from "@pugi/toolkit/text/format";
import { escapeMarkdown, inlineCode } from "@pugi/toolkit/text/markdown";
import { printable } from "@pugi/toolkit/text/printable";
import type { PlannerAnswer, Author, PlannerChoice } from "../runs/events.ts";
import { type Plan, planName, findPlan, latestPlans, type PlanRun } from "../runs/run.ts";

export const COMPARISON_LABELS = [
  ["both", "Both"],
  ["onlyA", "Only A"],
  ["onlyB", "Only B"],
] as const;

export function plannerLabel({ runner, model, effort }: PlannerChoice): string {
  return `${runner}:${model}${effort ? ` (${effort})` : ""}`;
}

export function usageLabel({ inputTokens, outputTokens, costUsd }: Usage): string {
  const tokens = `${withCommas(inputTokens)} in · ${withCommas(outputTokens)} out`;
  // A harness reports zero for a model whose price it does not know.
  return costUsd ? `${tokens} · $${costUsd.toFixed(costUsd < 1 ? 3 : 2)}` : tokens;
}

export function durationLabel(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole}s` : `${Math.floor(whole / 60)}m ${whole % 60}s`;
}

export function taskLine({ task }: Pick<PlanRun, "task">, length = 80): string {
  return truncate(task.trim().replace(/\s+/g, " "), length);
}

/** The plan, then what checking it found. */
export function planBody({ markdown, check }: Plan): string {
  const warnings = check.warnings.map((warning) => `- ${warning}`).join("\n");
  const parts = [markdown.trim(), warnings && `## Checked against the repository\n\n${warnings}`];
  return printable(parts.filter(Boolean).join("\n\n").replaceAll("\r\n", "\n"));
}

export function planReport(run: PlanRun, plan: Plan): string {
  const planner = run.planners.find(({ slot }) => slot === plan.author);
  const facts =
    planner && plan.work
      ? [plannerLabel(planner), durationLabel(plan.work.seconds), usageLabel(plan.work.usage)]
      : ["written by the agent"];
  const heading = `# Plan ${planName(run, plan)}`;
  return [heading, escapeMarkdown(facts.join(" · ")), planBody(plan)].join("\n\n");
}

export function answerReport({ slot, question, answer }: PlannerAnswer): string {
  return `## Asked of ${slot}: ${escapeMarkdown(question)}\n\n${printable(answer.trim())}`;
}

export function answersOf(run: PlanRun, author: Author): PlannerAnswer[] {
  return run.answers.filter(({ slot }) => slot === author);
}

/** The files that the two planners' latest plans would touch. */
export function compareFiles({ plans }: PlanRun) {
  const [a, b] = [plans.A, plans.B].map((versions) => {
    const files = versions.at(-1)?.check.files;
    return files && new Set(files.map(({ path }) => path).toSorted());
  });
  if (!a || !b) return undefined;
  return {
    both: [...a].filter((path) => b.has(path)),
    onlyA: [...a].filter((path) => !b.has(path)),
    onlyB: [...b].filter((path) => !a.has(path)),
  };
}

export function comparisonReport(run: PlanRun): string | undefined {
  const comparison = compareFiles(run);
  if (!comparison) return undefined;
  const rows = COMPARISON_LABELS.map(([key, label]) => {
    return `- ${label}: ${comparison[key].map(inlineCode).join(", ") || "none"}`;
  });
  return `# Files that the plans would touch\n\n${rows.join("\n")}`;
}

export function runReport(run: PlanRun): string {
  const plans = latestPlans(run).flatMap((plan) => [
    planReport(run, plan),
    ...answersOf(run, plan.author).map(answerReport),
  ]);
  const gaps = unplanned(run).map(({ slot }) => {
    const reason = run.failures[slot] ?? "It is still working, or it was interrupted.";
    return `# No plan from ${slot}\n\n${printable(reason)}`;
  });
  const title = `Run ${run.id}: ${escapeMarkdown(taskLine(run))}`;
  return [title, ...plans, ...gaps, comparisonReport(run)].filter(Boolean).join("\n\n");
}

/** A run that lacks a planner's plan did not finish, though it shows what there is. */
export function runOutcome(run: PlanRun): Outcome {
  const text = runReport(run);
  const status = unplanned(run).length === 0 ? "ok" : "incomplete";
  return { status, text, markdown: text, data: { ...run, comparison: compareFiles(run) } };
}

export function unplanned(run: PlanRun): PlanRun["planners"] {
  return run.planners.filter(({ slot }) => !findPlan(run, slot));
}
