import { citation } from "../context/history/describe.ts";
import { type Collected, collectFindings } from "../findings/collect.ts";
import { type Finding, hasVote, isSecret } from "../findings/finding.ts";
import { sameModelNotes } from "../findings/seat-result.ts";
import type { LinkedHit, Run } from "../record/run.ts";
import { gapsOf } from "./gaps.ts";
import { type Decision, decide } from "./rubric.ts";

export interface Judgement extends Decision, Collected {
  run: Run;
  gaps: string[];
  notes: string[];
}

/** Derives everything from the record of a run, so that a replay reaches the same verdict. */
export function judge(run: Run): Judgement {
  const collected = collectFindings(run);
  const { findings } = collected;
  const voting = findings.filter(hasVote);
  const gaps = gapsOf(run, collected.reviewers);
  const decision = decide({
    votes: voting.flatMap(({ id, reports }) =>
      reports.map((report) => ({ ...report, finding: id })),
    ),
    addsSecret: voting.some(isSecret),
    gaps,
    warnings: warningsOf(run, findings),
  });

  // A commit can hold a secret even where the whole range changes nothing.
  if (run.changedFiles === 0) {
    const reason = decision.verdict === "BLOCK" ? decision.reason : "nothing to review";
    return { ...decision, ...collected, reason, reviewers: [], run, gaps, notes: run.notes };
  }
  const seatNotes = collected.reviewers.flatMap((seat) => seat.notes);
  const notes = [...run.notes, ...historyNotes(run), ...seatNotes, ...sameModelNotes(run.seats)];
  return { ...decision, ...collected, run, gaps, notes };
}

/** Whoever dismissed a REGRESSED has accepted the match in the history that it cites. */
export function undoneFixes({ run, findings }: Pick<Judgement, "run" | "findings">): LinkedHit[] {
  const accepted = findings.filter(
    ({ state, severity }) => state === "dismissed" && severity === "REGRESSED",
  );
  return run.history.hits.filter(
    (hit) => hit.strength === "strong" && !accepted.some(({ cites }) => cites === citation(hit)),
  );
}

function warningsOf(run: Run, findings: Finding[]): string[] {
  const warnings = [
    findings.some((finding) => finding.state !== "dismissed" && !hasVote(finding)) &&
      "the cross-check refuted a finding that would have blocked",
    undoneFixes({ run, findings }).length > 0 && "the change undoes a past fix",
    run.changedFiles > 0 &&
      run.skipped.length === run.changedFiles &&
      "every changed file was skipped",
  ];
  return warnings.filter((warning) => warning !== false);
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
