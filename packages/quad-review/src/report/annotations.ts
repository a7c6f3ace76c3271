import { describeMatch } from "../context/history/describe.ts";
import { type Finding, hasVote, isSecret } from "../findings/finding.ts";
import { digest } from "../findings/location.ts";
import type { Annotation } from "../forge/contract/forge.ts";
import type { Severity } from "../record/finding.ts";
import { backing, remarksOn } from "./finding.ts";
import { decidedBy, headline, type Report } from "./report.ts";

/** Anything that a report says about a place in the code. */
export interface Diagnostic extends Annotation {
  rule: Severity | "secret" | "undone-fix" | "possibly-undone-fix";
  /** The same from run to run, whatever a model's wording. */
  fingerprint: string;
}

const LEVELS = { REGRESSED: "error", P0: "error", P1: "warning", P2: "note", P3: "note" } as const;

const HIT_RULES = {
  strong: { rule: "undone-fix", level: "warning", title: "Undoes a past fix" },
  hint: { rule: "possibly-undone-fix", level: "note", title: "May undo a past change" },
} as const;

/** The verdict, then each diagnostic that is on a line of the diff. */
export function toAnnotations(report: Report): Annotation[] {
  const { verdict, override, gaps, run } = report;
  const level = verdict !== "WARN" && override === undefined && !run.advisory ? "error" : "warning";
  const lines = [decidedBy(report), override && `Overridden ${override}`, ...gaps];
  return [
    {
      level: verdict === "PASS" ? "note" : level,
      title: `quad-review: ${headline(report)}`,
      message: lines.filter(Boolean).join("\n"),
    },
    ...diagnosticsOf(report).filter(({ line }) => line !== undefined),
  ];
}

/** Worst first. */
export function diagnosticsOf(report: Report): Diagnostic[] {
  const { findings, run } = report;
  const hits = run.history.hits.map((hit): Diagnostic => {
    const { strength, file, line, commit } = hit;
    return {
      ...HIT_RULES[strength],
      file,
      line,
      message: describeMatch(hit),
      fingerprint: digest([file, commit]),
    };
  });
  const standing = findings.filter(({ state }) => state !== "dismissed");
  const all = [...standing.map((finding) => fromFinding(finding, report)), ...hits];
  return ["error", "warning", "note"].flatMap((level) => all.filter((one) => one.level === level));
}

function fromFinding(finding: Finding, report: Report): Diagnostic {
  const { id, severity, file, line, span, title, detail } = finding;
  return {
    rule: isSecret(finding) ? "secret" : severity,
    level: hasVote(finding) ? LEVELS[severity] : "note",
    file,
    line: span || isSecret(finding) ? line : undefined,
    title: `${severity} (${backing(finding, report)})`,
    message: [title, detail, ...remarksOn(finding)].filter(Boolean).join("\n"),
    fingerprint: id,
  };
}
