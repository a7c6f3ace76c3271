import { type Diagnostic, diagnosticsOf } from "./annotations.ts";
import type { Report } from "./report.ts";

const SEVERITIES: Record<Diagnostic["level"], string> = {
  error: "blocker",
  warning: "major",
  note: "minor",
};

/** GitLab's Code Quality report, which a merge request shows without any token. */
export function toCodeQuality(report: Report): object[] {
  // The format cannot say that a run did not finish, and an empty list would read as clean.
  const gaps = report.gaps.map((gap, index) => {
    const message = `Not reviewed: ${gap}`;
    return { rule: "incomplete", level: "error", message, fingerprint: `gap-${index}` } as const;
  });
  return [...gaps, ...diagnosticsOf(report)].map(toIssue);
}

function toIssue(diagnostic: Omit<Diagnostic, "rule" | "title"> & { rule: string }): object {
  const { rule, level, file = ".", line = 1, message, fingerprint } = diagnostic;
  return {
    description: message,
    check_name: `quad-review/${rule}`,
    fingerprint,
    severity: SEVERITIES[level],
    location: { path: file, lines: { begin: line } },
  };
}
