import { truncate } from "@pugi/toolkit/text/format";
import type { EarlierFinding } from "../../record/run.ts";

export const OPEN_FINDINGS_INSTRUCTIONS = `OPEN FINDINGS lists what was reported on an earlier version of this \
change. Where one has "codeChanged" and its file is shown to you, look again: if the fault is still there, \
report it with its "id". Do not repeat the others, which stay open. If code that is new in this change fixes one \
of those, add "fixed":[{"id":"...","file":"...","quote":"..."}] beside "findings", and quote that new code exactly. \
If instead you can see that the code which caused it is gone, give {"id":"...","removed":true} there.`;

const MAX_LISTED = 40;
const MAX_DETAIL_LENGTH = 400;

/** They come worst first. */
export function describeOpenFindings(findings: EarlierFinding[]): string {
  const rows = findings
    .slice(0, MAX_LISTED)
    .map(({ id, severity, file, line, title, detail, codeChanged }) => {
      const shortDetail = detail && truncate(detail, MAX_DETAIL_LENGTH);
      return JSON.stringify({
        id,
        severity,
        file,
        line,
        title,
        detail: shortDetail,
        codeChanged: codeChanged || undefined,
      });
    });
  return rows.join("\n");
}
