import { count } from "@pugi/toolkit/text/format";
import type { Vote } from "../findings/finding.ts";
import type { Verdict } from "../record/run.ts";

export interface Decision {
  verdict: Verdict;
  /** The number of the rule that applied. */
  rule: 1 | 2 | 3 | 4 | 5 | 6;
  reason: string;
}

export interface Facts {
  /** A REGRESSED vote has had its citation checked. */
  votes: Pick<Vote, "seat" | "severity">[];
  /** What went unreviewed. */
  gaps: string[];
  /** What the checks that need no model found. */
  localFindings: string[];
}

/** The first rule that applies wins. Each seat has one vote, however much it reports. */
export function decide({ votes, gaps, localFindings }: Facts): Decision {
  function seatsWith(severity: Vote["severity"]): string[] {
    return [
      ...new Set(votes.filter((vote) => vote.severity === severity).map((vote) => vote.seat)),
    ];
  }
  const p0 = seatsWith("P0");
  const p1 = seatsWith("P1");

  if (seatsWith("REGRESSED").length > 0) {
    return { verdict: "BLOCK", rule: 1, reason: "the change brings back a bug that was fixed" };
  }
  if (p0.length > 0) return { verdict: "BLOCK", rule: 2, reason: `a P0 from ${p0.join(", ")}` };
  if (p1.length >= 2) {
    return {
      verdict: "BLOCK",
      rule: 3,
      reason: `a P1 from ${count(p1.length, "seat")} (${p1.join(", ")})`,
    };
  }
  if (gaps.length > 0) {
    return { verdict: "INCOMPLETE", rule: 4, reason: "the change was not fully reviewed" };
  }
  if (p1.length > 0 || localFindings.length > 0) {
    const reasons = [...p1.map((seat) => `a P1 from ${seat} alone`), ...localFindings];
    return { verdict: "WARN", rule: 5, reason: reasons.join("; ") };
  }
  return { verdict: "PASS", rule: 6, reason: "nothing serious was found" };
}
