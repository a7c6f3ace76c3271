// A reviewer can say that new code elsewhere fixes an open finding. It has to show that code.
// Code that was taken back cannot be shown, so then it is enough that some has left the change.

import { squeeze } from "@pugi/toolkit/text/format";
import type { DiffFile } from "../change/diff-file.ts";
import { codeLines } from "../context/history/text/code.ts";
import { isSerious } from "../record/finding.ts";
import type { Fix } from "../record/memory.ts";
import type { Run, SeatRecord } from "../record/run.ts";
import { findFile } from "./find-file.ts";
import { type Finding, isSecret } from "./finding.ts";
import { changedRows } from "./location.ts";
import { MIN_QUOTE_LENGTH, quotedLines } from "./quote.ts";
import { readSeat } from "./seat-result.ts";

const MAX_GONE_ROWS = 50;

export function verifyFixes(
  seats: SeatRecord[],
  code: DiffFile[],
  oldRows: string[],
): Run["fixes"] {
  const claims = seats.flatMap((record) => readSeat(record).fixed);
  if (claims.length === 0) return [];

  const old = new Set(oldRows);
  const added = [...changedRows(code)].filter(([digest]) => !old.has(digest));
  const newRows = new Map(added.map(([digest, { sign, text }]) => [sign + text, digest]));
  const goneRows = goneFrom(code, oldRows).slice(0, MAX_GONE_ROWS);
  return claims.flatMap((claim) => {
    const isRemoval = claim.removed && goneRows.length > 0;
    const fix = quotedFix(claim, code, newRows) ?? (isRemoval && { goneRows });
    return fix ? [{ finding: claim.id, ...fix }] : [];
  });
}

/** The rows that cannot fix any finding that may block, having been there when it was made. */
export function oldRowsAfter(findings: Finding[], oldRows: string[], code: DiffFile[]): string[] {
  const serious = findings.filter((finding) => isSerious(finding) && !isSecret(finding));
  if (serious.length === 0) return [];
  const isCurrent = oldRows.length > 0 && serious.every(({ state }) => state !== "new");
  return isCurrent ? oldRows : [...changedRows(code).keys()];
}

/** The first quoted row that is code and is among `newRows`, which has digests by sign and text. */
function quotedFix(
  claim: { file?: string; quote?: string },
  code: DiffFile[],
  newRows: Map<string, string>,
): Fix | undefined {
  const file = findFile(claim, code);
  if (!file) return undefined;
  const quote = quotedLines(claim.quote).filter((line) => line.length >= MIN_QUOTE_LENGTH);

  for (const hunk of file.hunks) {
    const statements = codeLines(
      hunk.map((row) => row.text),
      file.path,
    ).map(squeeze);
    for (const [index, { sign, line, text }] of hunk.entries()) {
      const statement = statements[index] ?? "";
      const rowDigest = newRows.get(sign + text);
      const isQuoted = quote.some((one) => statement.includes(one) || one === squeeze(text));
      if (rowDigest && statement !== "" && isQuoted) return { file: file.path, line, rowDigest };
    }
  }
  return undefined;
}

function goneFrom(code: DiffFile[], rows: string[]): string[] {
  const present = changedRows(code);
  return rows.filter((row) => !present.has(row));
}

export function stillHolds(fix: Fix, code: DiffFile[]): boolean {
  if ("goneRows" in fix) return goneFrom(code, fix.goneRows).length === fix.goneRows.length;
  return changedRows(code).has(fix.rowDigest);
}
