import { type Finding, isRefuted, seatsOf } from "../findings/finding.ts";
import { type SharedFinding, sharedFindingSchema } from "../helpers/findings/format.ts";
import { costOfAnswers } from "../record/cost.ts";
import { answersOf } from "../record/run.ts";
import { backing, remarksOn } from "./finding.ts";
import { headline, type Report } from "./report.ts";

export function toJson(report: Report): object {
  const { run } = report;
  return {
    verdict: report.verdict,
    summary: `${headline(report)}: ${report.reason}`,
    rule: report.rule,
    overridden: report.override !== undefined,
    override: report.override,
    offline: run.offline,
    nothingToReview: run.changedFiles === 0,
    id: run.id,
    base: run.base,
    head: run.head,
    findings: report.findings.map((finding) => findingJson(finding, report)),
    fixed: report.fixed,
    history: run.history.hits,
    secrets: run.newSecrets,
    reviewers: report.reviewers,
    cost: costOfAnswers(answersOf(run)),
    gaps: report.gaps,
    skipped: run.skipped,
    notes: report.notes,
  };
}

function findingJson(finding: Finding, report: Report): object {
  const { id, state, span, codeDigest: _, checks, dismissal, ...rest } = finding;
  return {
    id,
    state,
    ...rest,
    inDiff: span !== undefined,
    seats: seatsOf(finding),
    backing: backing(finding, report),
    crossCheck: checks && { refuted: isRefuted(finding), checks },
    dismissal: dismissal && { who: dismissal.who, reason: dismissal.reason, link: dismissal.link },
  };
}

/** For the file that other plugins read. */
export function toSharedFinding(finding: Finding, report: Report): SharedFinding {
  return sharedFindingSchema.parse({
    ...finding,
    backing: backing(finding, report),
    remarks: remarksOn({ ...finding, dismissal: undefined }),
    row: finding.span?.row,
  });
}
