// Joins what reviewers report now with what earlier runs found.

import { type Dismissal, type FixedFinding, isWorse } from "../helpers/findings/format.ts";
import type { FindingRecord } from "../record/finding.ts";
import type { Fix, KnownFinding } from "../record/memory.ts";
import type { EarlierFinding } from "../record/run.ts";
import { bySeverity, type Finding, isSecret, placeOf, voterOf } from "./finding.ts";
import { pairWithEarlier } from "./identity.ts";
import type { Merged } from "./merge.ts";

export interface Evidence {
  reported: Merged[];
  earlier: EarlierFinding[];
  dismissals: Dismissal[];
  /** By the id of the finding that each fixes. */
  fixes: Map<string, Fix>;
  /** Whether the seats that could see this finding have read its file as it is now. */
  wasReadAgain(finding: FindingRecord): boolean;
}

export interface Lives {
  findings: Finding[];
  /** Fixed as of this run. */
  fixed: FixedFinding[];
  /** These and the ones fixed before, newest first. */
  closed: KnownFinding[];
}

export const AWAITING_REVIEW =
  "Its code has changed. It stays open until the reviewers have read the new code.";

export function joinWithEarlier(evidence: Evidence): Lives {
  const { again, fresh } = pairWithEarlier(
    evidence.reported,
    evidence.earlier,
    evidence.dismissals,
  );
  const findings = fresh.map((finding): Finding => ({ ...finding, state: "new" }));
  const justFixed: KnownFinding[] = [];
  const fixedBefore: KnownFinding[] = [];

  for (const { codeChanged, leftChange, fixed, ...known } of evidence.earlier) {
    const report = again.get(known.id);
    if (report) {
      const isSettled = codeChanged && evidence.wasReadAgain(known);
      const replaces = isSettled || fixed !== undefined || isSecret(known);
      const joined = replaces ? report : combine(known, report, codeChanged);
      findings.push({ ...joined, state: "open" });
    } else if (fixed) {
      fixedBefore.push({ ...known, fixed });
    } else {
      const ending = endingOf({ ...known, codeChanged, leftChange }, evidence);
      if (ending) justFixed.push({ ...known, fixed: ending });
      else findings.push({ ...(codeChanged ? awaitingReview(known) : known), state: "open" });
    }
  }
  return {
    findings: findings.toSorted((a, b) => bySeverity(a, b) || b.reports.length - a.reports.length),
    fixed: justFixed.map(summariseFixed),
    closed: [...justFixed, ...fixedBefore],
  };
}

export function summariseFixed({
  id,
  severity,
  title,
  file,
  line,
  fixed,
}: KnownFinding): FixedFinding {
  return { id, severity, title, file, line, why: fixed?.why ?? "" };
}

/** That nobody repeated a finding is not enough: a model's silence differs from run to run. */
function endingOf(known: EarlierFinding, evidence: Evidence): KnownFinding["fixed"] {
  if (isSecret(known) || known.leftChange) {
    return { why: "its code is no longer in the change" };
  }
  if (known.codeChanged && evidence.wasReadAgain(known)) {
    return { why: "its code changed, and the reviewers no longer see it" };
  }
  const by = evidence.fixes.get(known.id);
  if (!by) return undefined;
  const what = "goneRows" in by ? "code that was taken back" : `the new code at ${placeOf(by)}`;
  return { why: `a reviewer pointed to ${what}`, by };
}

function awaitingReview(known: FindingRecord): FindingRecord {
  const remarks = [...new Set([...known.remarks, AWAITING_REVIEW])];
  return { ...known, suggestion: undefined, remarks };
}

/** Every report is kept, so asking again can add to an objection and never softens it. */
function combine(known: FindingRecord, now: FindingRecord, codeChanged: boolean): FindingRecord {
  const all = [...known.reports, ...now.reports].toSorted(bySeverity);
  const keys = all.map((report) => `${voterOf(report)} ${report.title}`);
  const reports = all.filter((_, index) => keys.indexOf(keys[index] ?? "") === index);
  if (isWorse(now.severity, known.severity)) return { ...now, reports };
  return codeChanged
    ? { ...now, severity: known.severity, cites: known.cites, reports }
    : { ...known, reports };
}
