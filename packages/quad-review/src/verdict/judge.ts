import { count } from "@pugi/toolkit/text/format";
import { type Collected, collectFindings } from "../findings/collect.ts";
import { sameModelNotes, type SeatResult } from "../findings/seat-result.ts";
import { COST_ADVICE, costOfAnswers, formatUsd } from "../record/cost.ts";
import type { Run } from "../record/run.ts";
import { type Decision, decide } from "./rubric.ts";

export interface Judgement extends Decision, Collected {
  run: Run;
  /** What went unreviewed, each with what to set or retry. */
  gaps: string[];
  notes: string[];
}

/** Derives everything from the record of a run, so that a replay reaches the same verdict. */
export function judge(run: Run): Judgement {
  if (run.changedFiles === 0) return judgeEmpty(run);

  const { findings, reviewers } = collectFindings(run);
  const votes = findings.flatMap((finding) => finding.reports);
  const gaps = [...reviewers.flatMap(seatGap), ...historyGaps(run), ...costGaps(run)];
  return {
    ...decide({ votes, gaps, localFindings: localFindings(run) }),
    run,
    findings,
    reviewers,
    gaps,
    notes: [
      ...run.notes,
      ...historyNotes(run),
      ...reviewers.flatMap((seat) => seat.notes),
      ...sameModelNotes(run.seats),
    ],
  };
}

function judgeEmpty(run: Run): Judgement {
  const fails = run.ci && !run.allowEmpty;
  const gaps = fails
    ? ["The diff is empty. Check the base, or pass --allow-empty if that is expected."]
    : [];
  const decision = decide({ votes: [], gaps, localFindings: [] });
  return {
    ...decision,
    reason: "nothing to review",
    run,
    findings: [],
    reviewers: [],
    gaps,
    notes: run.notes,
  };
}

export function hasUndoneFix(run: Run): boolean {
  return run.history.hits.some((hit) => hit.strength === "strong");
}

function seatGap({ seat, status, problem, advice, unread }: SeatResult): string[] {
  if (status === "unavailable") {
    return [`${seat} was not asked: ${problem}, or let \`quad-review init\` find what you have.`];
  }
  if (status === "ok") return [];
  const files = unread.length > 3 ? count(unread.length, "file") : unread.join(", ");
  const next = advice ?? "Run again: complete replies are cached, so only the rest is asked.";
  return [`${seat} left ${files} unread. ${next}`];
}

function costGaps({ seats, maxCostUsd = Infinity }: Run): string[] {
  const answers = seats.flatMap(({ members }) => members.flatMap((member) => member.answers));
  const { usd } = costOfAnswers(answers);
  if (usd <= maxCostUsd) return [];
  return [
    `The run cost ${formatUsd(usd)}, past its limit of ${formatUsd(maxCostUsd)}. ${COST_ADVICE}`,
  ];
}

function historyGaps({ history, ci, offline, seats }: Run): string[] {
  if (!offline && !seats.some(({ role }) => role === "regression")) return [];
  if (history.error !== undefined) {
    return ["The history could not be searched. The notes give the cause; fix that and run again."];
  }
  if (ci && history.shallow) {
    return [
      "The history is shallow. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.",
    ];
  }
  return [];
}

function historyNotes({ history }: Run): string[] {
  const notes = [
    history.error !== undefined && `History unavailable: ${history.error}`,
    history.shallow && "The clone is shallow, so older fixes were not searched.",
    history.deadlineReached &&
      "The history search reached its deadline (historyTimeoutSeconds) before the oldest commits.",
  ];
  return notes.filter((note) => note !== false);
}

function localFindings(run: Run): string[] {
  const findings = [
    run.newSecrets.length > 0 && "the change adds a secret",
    hasUndoneFix(run) && "the change undoes a past fix",
    run.skipped.length === run.changedFiles && "every changed file was skipped",
  ];
  return findings.filter((finding) => finding !== false);
}
