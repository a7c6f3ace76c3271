import { fenced } from "@pugi/toolkit/text/markdown";
import { WHOLE_REVIEW } from "../changes/file.ts";
import type { Subject } from "../comments/thread.ts";
import type { Branch } from "../helpers/findings/branch.ts";
import { recordDismissal } from "../helpers/findings/dismissals.ts";
import type { FixedFinding, SharedFinding } from "../helpers/findings/format.ts";
import { readLatestFindings } from "../helpers/findings/latest.ts";
import { locateFinding } from "../helpers/findings/locate.ts";
import type { Finding, ReadLines } from "./finding.ts";

const GATE = "quad-review";

/** What the gate last found on this branch. */
export async function readGateFindings(branch: Branch, readLines: ReadLines): Promise<Finding[]> {
  const { findings = [], fixed = [] } = (await readLatestFindings(branch)) ?? {};
  const standing: Finding[] = [];
  for (const finding of findings) {
    const text = finding.file === undefined ? undefined : await readLines(finding.file);
    standing.push(fromGate(branch, finding, subjectOf(finding, text)));
  }
  const ids = new Set(findings.map(({ id }) => id));
  return [...standing, ...fixed.filter(({ id }) => !ids.has(id)).map(fromFixed)];
}

function fromGate(branch: Branch, finding: SharedFinding, subject: Subject): Finding {
  const { id, severity, title, detail, fix, suggestion, remarks, backing, dismissal } = finding;
  const parts = [
    detail,
    fix && `Fix: ${fix}`,
    suggestion && fenced(suggestion.code),
    ...remarks,
    `Finding ${id}, reported by ${backing}.`,
  ];
  return {
    id,
    tool: GATE,
    severity,
    title,
    detail: parts.filter(Boolean).join("\n\n"),
    state: finding.state === "dismissed" ? "dismissed" : "open",
    reason: dismissal?.reason,
    subject,
    isQuoted: true,
    async dismiss(reason) {
      const action = reason === undefined ? "undo" : "dismiss";
      // The viewer has asked for the confirmation that a REGRESSED needs.
      await recordDismissal(branch, finding, { action, reason: reason ?? "", confirmed: true });
    },
  };
}

function fromFixed({ id, severity, title, why, file = WHOLE_REVIEW }: FixedFinding): Finding {
  const subject: Subject = { path: file, side: "new", text: [] };
  return { id, tool: GATE, severity, title, detail: "", state: "fixed", reason: why, subject };
}

function subjectOf(finding: SharedFinding, text: string[] = []): Subject {
  const { file: path = WHOLE_REVIEW, code, row } = finding;
  const own = row === undefined ? undefined : code[row];
  const lines = text.map((line, index) => ({ text: line, new: index + 1 }));
  const line = own ? own.sign !== "-" && locateFinding(finding, lines)?.line : finding.line;
  if (line && line <= text.length) {
    return { path, side: "new", text, range: { start: line, end: line } };
  }
  if (!own) return { path, side: "new", text };

  // Its line is not in the working file, so the rows around it stand in for the file that it was in.
  const side = own.sign === "-" ? "old" : "new";
  const rows = code.filter(({ sign }) => sign === " " || (sign === "-") === (side === "old"));
  const above = Array<string>(Math.max(0, own.line - 1 - rows.indexOf(own))).fill("");
  const start = above.length + rows.indexOf(own) + 1;
  return {
    path,
    side,
    text: [...above, ...rows.map((other) => other.text)],
    range: { start, end: start },
  };
}
