import { hash } from "node:crypto";
import { describeMatch } from "../context/history/describe.ts";
import type { Finding } from "../findings/finding.ts";
import type { Annotation } from "../forge/contract/forge.ts";
import type { Severity } from "../record/finding.ts";
import { decidedBy, describeSecret, headline, type Report } from "./report.ts";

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
export function diagnosticsOf({ findings, run }: Report): Diagnostic[] {
  const secrets = run.newSecrets.map((secret): Diagnostic => {
    const { file, line, kind } = secret;
    const text = { title: "New secret", message: describeSecret(secret) };
    return {
      rule: "secret",
      level: "warning",
      file,
      line,
      ...text,
      fingerprint: digest(file, kind, line),
    };
  });
  const hits = run.history.hits.map((hit): Diagnostic => {
    const { strength, file, line, commit } = hit;
    return {
      ...HIT_RULES[strength],
      file,
      line,
      message: describeMatch(hit),
      fingerprint: digest(file, commit),
    };
  });
  const all = [...findings.map(fromFinding), ...secrets, ...hits];
  return ["error", "warning", "note"].flatMap((level) => all.filter((one) => one.level === level));
}

function fromFinding(finding: Finding): Diagnostic {
  const { severity, file, line, inDiff, title, detail, remarks, seats, code } = finding;
  return {
    rule: severity,
    level: LEVELS[severity],
    file,
    line: inDiff ? line : undefined,
    title: `${severity} from ${seats.join(", ")}`,
    message: [title, detail, ...remarks].filter(Boolean).join("\n"),
    fingerprint: digest(
      severity,
      file,
      code.findLast((row) => row.line === line)?.text.trim() ?? line,
    ),
  };
}

function digest(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 16);
}
