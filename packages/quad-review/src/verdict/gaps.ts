import { count } from "@pugi/toolkit/text/format";
import type { SeatResult } from "../findings/seat-result.ts";
import { COST_ADVICE, costOfAnswers, formatUsd } from "../record/cost.ts";
import { answersOf, type Run } from "../record/run.ts";

/** What went unreviewed, each with what to set or retry. */
export function gapsOf(run: Run, reviewers: SeatResult[]): string[] {
  if (run.changedFiles === 0) {
    const empty = "The diff is empty. Check the base, or pass --allow-empty if that is expected.";
    return run.ci && !run.allowEmpty ? [...run.gaps, empty] : run.gaps;
  }
  const seatGaps = reviewers.flatMap((seat) => seatGap(seat, run));
  return [...run.gaps, ...seatGaps, ...historyGaps(run), ...costGaps(run)];
}

function seatGap({ seat, status, problem, advice, unread }: SeatResult, { ci }: Run): string[] {
  if (status === "unavailable") {
    const next = ci
      ? ". In CI, keys come from the job's secrets."
      : ", or let `quad-review init` find what you have.";
    return [`${seat} was not asked: ${problem}${next}`];
  }
  if (status === "ok") return [];
  const files = unread.length > 3 ? count(unread.length, "file") : unread.join(", ");
  const next = advice ?? "Run again: complete replies are cached, so only the rest is asked.";
  return [`${seat} left ${files} unread. ${next}`];
}

function historyGaps({ history, ci, offline, seats }: Run): string[] {
  if (!offline && !seats.some(({ role }) => role === "regression")) return [];
  if (history.error !== undefined) {
    return ["The history could not be searched. The notes give the cause; fix that and run again."];
  }
  const gaps = [
    history.shallow &&
      "The history is shallow. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.",
    history.deadlineReached && "The history search did not finish. Raise `historyTimeoutSeconds`.",
  ];
  return ci ? gaps.filter((gap) => gap !== false) : [];
}

function costGaps(run: Run): string[] {
  const { usd } = costOfAnswers(answersOf(run));
  const limit = run.maxCostUsd ?? Infinity;
  if (usd <= limit) return [];
  return [`The run cost ${formatUsd(usd)}, past its limit of ${formatUsd(limit)}. ${COST_ADVICE}`];
}
