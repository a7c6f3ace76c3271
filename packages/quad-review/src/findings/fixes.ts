// A reviewer can say that new code elsewhere fixes an open finding. It has to show that code.

import { squeeze } from "@pugi/toolkit/text/format";
import type { DiffFile } from "../change/diff-file.ts";
import { codeLines } from "../context/history/text/code.ts";
import { isWorse } from "../helpers/findings/format.ts";
import type { Fix } from "../record/memory.ts";
import type { Run, SeatRecord } from "../record/run.ts";
import { findFile } from "./find-file.ts";
import { type Finding, isSecret } from "./finding.ts";
import { changedRowDigests, rowDigest } from "./location.ts";
import { MIN_QUOTE_LENGTH, quotedLines } from "./quote.ts";
import { readSeat } from "./seat-result.ts";

export function verifyFixes(
  seats: SeatRecord[],
  code: DiffFile[],
  oldRows: string[],
): Run["fixes"] {
  const old = new Set(oldRows);
  return seats
    .flatMap((record) => readSeat(record).fixed)
    .flatMap((claim) => {
      const fix = verifyFix(claim, code, old);
      return fix ? [{ finding: claim.id, ...fix }] : [];
    });
}

/** The rows that cannot fix any finding that may block, having been there when it was made. */
export function oldRowsAfter(findings: Finding[], oldRows: string[], code: DiffFile[]): string[] {
  const serious = findings.filter(
    (finding) => isWorse(finding.severity, "P2") && !isSecret(finding),
  );
  if (serious.length === 0) return [];
  const isCurrent = oldRows.length > 0 && serious.every(({ state }) => state !== "new");
  return isCurrent ? oldRows : changedRowDigests(code);
}

/** The first quoted row that is code, is changed, and was not so when the finding was made. */
function verifyFix(
  claim: { file?: string; quote?: string },
  code: DiffFile[],
  oldRows: Set<string>,
): Fix | undefined {
  const file = findFile(claim, code);
  if (!file) return undefined;
  const quote = quotedLines(claim.quote).filter((line) => line.length >= MIN_QUOTE_LENGTH);

  for (const hunk of file.hunks) {
    const statements = codeLines(
      hunk.map((row) => row.text),
      file.path,
    ).map(squeeze);
    const fix = hunk.find((row, index) => {
      const statement = statements[index] ?? "";
      const isQuoted = quote.some((line) => statement.includes(line) || line === squeeze(row.text));
      return row.sign !== " " && statement !== "" && isQuoted && !oldRows.has(rowDigest(row));
    });
    if (fix) return { file: file.path, line: fix.line, rowDigest: rowDigest(fix) };
  }
  return undefined;
}

export function isStillThere(fix: Fix, code: DiffFile[]): boolean {
  return changedRowDigests(code.filter(({ path }) => path === fix.file)).includes(fix.rowDigest);
}
