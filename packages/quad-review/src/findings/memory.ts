import { truncate } from "@pugi/toolkit/text/format";
import { findDismissal, isWorse } from "../helpers/findings/format.ts";
import { findingSchema } from "../record/finding.ts";
import type { KnownFinding, Memory } from "../record/memory.ts";
import type { Run } from "../record/run.ts";
import type { Collected } from "./collect.ts";
import { MAX_ROW_LENGTH } from "./location.ts";

const MAX_FIXED = 50;
const MAX_SHRUNK_TEXT = 300;
const MAX_SHRUNK_ROWS = 5000;

/** What the next run on this branch or pull request starts from. */
export function remember({ run, findings, closed }: Collected & { run: Run }): Memory {
  const known = [
    ...findings.map((finding) => findingSchema.parse(finding)),
    ...closed.slice(0, MAX_FIXED),
  ];
  return {
    version: 1,
    findings: known.map(withShortRows),
    dismissals: known.flatMap((finding) => findDismissal(finding, run.dismissals) ?? []),
    readings: run.readings,
    oldRows: run.oldRows,
  };
}

/** For a place with little room. It keeps all that can block, and the next run reads every file again. */
export function shrinkMemory(memory: Memory): Memory {
  const dismissed = new Set(memory.dismissals.map(({ finding }) => finding));
  const kept = memory.findings.filter(
    ({ id, severity }) => isWorse(severity, "P2") || dismissed.has(id),
  );
  const findings = kept.map((finding) => ({
    ...finding,
    detail: finding.detail && truncate(finding.detail, MAX_SHRUNK_TEXT),
    fix: undefined,
    suggestion: undefined,
    reports: finding.reports.map((report) => ({ ...report, detail: undefined })),
  }));
  return { ...memory, findings, readings: [], oldRows: memory.oldRows.slice(0, MAX_SHRUNK_ROWS) };
}

function withShortRows(finding: KnownFinding): KnownFinding {
  const code = finding.code.map((row) => ({ ...row, text: row.text.slice(0, MAX_ROW_LENGTH) }));
  return { ...finding, code };
}
