import { addCosts } from "../record/cost.ts";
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
    findings: report.findings,
    history: run.history.hits,
    secrets: run.newSecrets,
    reviewers: report.reviewers,
    cost: addCosts(report.reviewers.map((seat) => seat.cost)),
    gaps: report.gaps,
    skipped: run.skipped,
    notes: report.notes,
  };
}
