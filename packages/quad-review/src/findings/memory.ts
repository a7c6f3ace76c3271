import { findDismissal } from "../helpers/findings/format.ts";
import { findingSchema } from "../record/finding.ts";
import type { KnownFinding, Memory } from "../record/memory.ts";
import type { Run } from "../record/run.ts";
import type { Collected } from "./collect.ts";
import { MAX_ROW_LENGTH } from "./location.ts";

const MAX_FIXED = 50;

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

function withShortRows(finding: KnownFinding): KnownFinding {
  const code = finding.code.map((row) => ({ ...row, text: row.text.slice(0, MAX_ROW_LENGTH) }));
  return { ...finding, code };
}
