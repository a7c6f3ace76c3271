// A run as Markdown, for the chat, a pipe and the agent alike.

import type { Outcome } from "@pugi/host/contract/plugin";
import type { Usage } from "@pugi/host/contract/runner";
import { markdownLines } from "@pugi/toolkit/markdown/tree";
import { withCommas } from "@pugi/toolkit/text/format";
import { escapeMarkdown, fenced, inlineCode } from "@pugi/toolkit/text/markdown";
import { printable } from "@pugi/toolkit/text/printable";
import { structuredPatch } from "diff";
import { commentsAnsweredBy, commentsOn, type PlanComment } from "../runs/comments.ts";
import type { PlannerAnswer, Author, PlannerChoice } from "../runs/events.ts";
import { type Plan, planName, findPlan, latestPlans, type PlanRun, taskLine } from "../runs/run.ts";

/** Comparing texts takes time that grows with the square of their difference. */
export const MAX_CHANGED_LINES = 1000;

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

/** The plan, what checking it found, and the comments on it. */
function planBody(run: PlanRun, plan: Plan, commentsTitle: string): string {
  const warnings = plan.check.warnings.map((warning) => `- ${warning}`).join("\n");
  return paragraphs(
    printable(markdownLines(plan.markdown.trim()).join("\n")),
    warnings && printable(`## Checked against the repository\n\n${warnings}`),
    commentsReport(run, commentsAnsweredBy(run, plan), "Comments that it answers"),
    commentsReport(run, commentsOn(run, plan), commentsTitle),
  );
}

/** The plan with all that someone needs who never saw the conversation. */
export function planDocument(run: PlanRun, plan: Plan, note = ""): string {
  const text = paragraphs(
    `# Plan: ${escapeMarkdown(taskLine(run))}`,
    taskLine(run) !== run.task && `## Task\n\n${printable(run.task)}`,
    planBody(run, plan, "The user's comments and answers, which override the plan"),
    ...answersOf(run, plan.author).map(answerReport),
    note && `## The user's note, which overrides the plan\n\n${printable(note)}`,
  );
  return `${text}\n`;
}

export function planReport(run: PlanRun, plan: Plan): string {
  const planner = run.planners.find(({ slot }) => slot === plan.author);
  const facts =
    planner && plan.work
      ? [
          escapeMarkdown(plannerLabel(planner)),
          durationLabel(plan.work.seconds),
          usageLabel(plan.work.usage),
        ]
      : [plan.editedByUser ? "edited by the user" : "written by the agent"];
  const body = planBody(run, plan, "The user's comments on it");
  return paragraphs(`# Plan ${planName(run, plan)}`, facts.join(" · "), body);
}

/** The plan, and how it differs from the version that it revises. */
export function revisionReport(run: PlanRun, plan: Plan): string {
  const basis = plan.basis && findPlan(run, plan.basis.author, plan.basis.version);
  if (!basis) return planReport(run, plan);
  const [old, current] = [`${basis.markdown.trim()}\n`, `${plan.markdown.trim()}\n`];
  const options = { context: 0, stripTrailingCr: true, maxEditLength: MAX_CHANGED_LINES };
  const hunks = structuredPatch("", "", old, current, "", "", options)?.hunks;
  const lines = hunks?.map((hunk) => hunk.lines.join("\n")).join("\n\n");
  const otherwise = hunks ? "None." : "It was rewritten.";
  const changes = lines ? fenced(lines, "diff") : otherwise;
  return `${planReport(run, plan)}\n\n## Changes since ${planName(run, basis)}\n\n${changes}`;
}

/** Empty when there are no comments. */
function commentsReport(run: PlanRun, comments: PlanComment[], title: string): string {
  if (comments.length === 0) return "";
  const items = comments.map((comment) => {
    const { reply } = comment;
    const replied = reply ? `\n\n**${planName(run, reply.by)}:** ${reply.text}` : "";
    return commentReport(run, comment) + printable(replied);
  });
  return `## ${title}\n\n${items.join("\n\n")}`;
}

export function commentReport(run: PlanRun, comment: PlanComment): string {
  const name = planName(run, comment.on);
  const quote = quotedLines(run, comment).map((line) => `> ${line}`);
  const where =
    quote.length > 0 ? `On plan ${name}:\n\n${quote.join("\n")}` : `On all of plan ${name}:`;
  return printable(`${where}\n\n**${comment.isAnswer ? "Answer" : "Comment"}:** ${comment.text}`);
}

export function quotedLines(run: PlanRun, { on, lines }: PlanComment): string[] {
  const plan = findPlan(run, on.author, on.version);
  return plan && lines ? markdownLines(plan.markdown).slice(lines.start - 1, lines.end) : [];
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
  const gaps = run.planners.map(({ slot }) => {
    const failure = run.failures[slot] && printable(run.failures[slot]);
    if (findPlan(run, slot)) return failure && `# No new version from ${slot}\n\n${failure}`;
    return `# No plan from ${slot}\n\n${failure ?? "It is still working, or it was interrupted."}`;
  });
  const title = `Run ${run.id}: ${escapeMarkdown(taskLine(run))}`;
  return paragraphs(title, ...plans, ...gaps, comparisonReport(run));
}

/** A run that lacks a planner's plan did not finish, though it shows what there is. */
export function runOutcome(run: PlanRun): Outcome {
  const text = runReport(run);
  const status = unplanned(run).length === 0 ? "ok" : "incomplete";
  const { awaited: _, ...shown } = run;
  return { status, text, markdown: text, data: { ...shown, comparison: compareFiles(run) } };
}

export function planOutcome(run: PlanRun, plan: Plan): Outcome {
  const text = revisionReport(run, plan);
  return { status: "ok", text, markdown: text, data: plan };
}

export function unplanned(run: PlanRun): PlanRun["planners"] {
  return run.planners.filter(({ slot }) => !findPlan(run, slot));
}

/** Joins the parts that there are. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
