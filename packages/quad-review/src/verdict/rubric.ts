import { getOrCreate } from "@pugi/toolkit/maps";
import { count } from "@pugi/toolkit/text/format";
import type { Severity } from "../record/finding.ts";
import type { Verdict } from "../record/run.ts";

export interface Decision {
  verdict: Verdict;
  /** The number of the rule that applied. */
  rule: 1 | 2 | 3 | 4 | 5 | 6;
  reason: string;
}

export interface Facts {
  /** A REGRESSED vote has had its citation checked. `finding` is the id of what it is for. */
  votes: { seat: string; severity: Severity; finding: string }[];
  addsSecret: boolean;
  /** What went unreviewed. */
  gaps: string[];
  /** What deserves a look, and has no vote. */
  warnings: string[];
}

/** The first rule that applies wins. Each seat has one vote, however much it reports. */
export function decide({ votes, addsSecret, gaps, warnings }: Facts): Decision {
  const votesFor = (severity: Severity) => votes.filter((vote) => vote.severity === severity);
  const p0 = seatsIn(votesFor("P0"));
  const p1 = seatsIn(votesFor("P1"));

  if (votesFor("REGRESSED").length > 0) {
    return { verdict: "BLOCK", rule: 1, reason: "the change brings back a bug that was fixed" };
  }
  if (p0.length > 0 || addsSecret) {
    const reasons = [
      addsSecret && "the change adds a secret",
      p0.length > 0 && `a P0 from ${p0.join(", ")}`,
    ];
    return { verdict: "BLOCK", rule: 2, reason: reasons.filter(Boolean).join("; ") };
  }
  if (p1.length >= 2) return { verdict: "BLOCK", rule: 3, reason: describeP1s(votesFor("P1")) };
  if (gaps.length > 0) {
    return { verdict: "INCOMPLETE", rule: 4, reason: "the change was not fully reviewed" };
  }
  if (p1.length > 0 || warnings.length > 0) {
    const reasons = [...p1.map((seat) => `a P1 from ${seat} alone`), ...warnings];
    return { verdict: "WARN", rule: 5, reason: reasons.join("; ") };
  }
  return { verdict: "PASS", rule: 6, reason: "nothing serious was found" };
}

function seatsIn(votes: Facts["votes"]): string[] {
  return [...new Set(votes.map((vote) => vote.seat))];
}

/** Two seats that each found something else do not agree, and must not read as if they did. */
function describeP1s(votes: Facts["votes"]): string {
  const seatsByFinding = new Map<string, Set<string>>();
  for (const { finding, seat } of votes) {
    getOrCreate(seatsByFinding, finding, () => new Set()).add(seat);
  }
  const shared = [...seatsByFinding.values()].find((seats) => seats.size >= 2);
  if (shared) return `the same P1 from ${count(shared.size, "seat")} (${[...shared].join(", ")})`;
  return `${seatsByFinding.size} separate P1s, each from one seat (${seatsIn(votes).join(", ")})`;
}
