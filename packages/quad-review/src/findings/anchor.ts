import type { Code, Row } from "../change/code.ts";
import type { Claim, Vote } from "./finding.ts";

export type Anchored = Omit<Vote, "seat" | "model">;

const ROWS_AROUND = 2;
/** A shorter quote, such as a brace, could be any line. */
const MIN_QUOTE_LENGTH = 4;

/** Puts a claim on the line that it quotes, because models miscount lines. */
export function anchor(claim: Claim, code: Code[]): Anchored {
  const file = findFile(claim, code);
  const rows = file?.hunks.flat() ?? [];
  const quote = firstQuotedLine(claim.quote);
  const quoted = quote === undefined ? [] : rows.filter((row) => squeeze(row.text).includes(quote));
  const numbered = rows.filter((row) => row.line === claim.line);
  const row = nearest(quoted, claim.line) ?? numbered.at(-1);

  const remarks: string[] = [];
  if (!file) remarks.push("It names no file of this change.");
  else if (quote !== undefined && quoted.length === 0) {
    remarks.push("Its quote is not in the change.");
  } else if (!row && claim.line !== undefined)
    remarks.push("Its line is outside the changed hunks.");

  return {
    ...claim,
    file: file?.path ?? claim.file,
    line: row?.line ?? claim.line,
    inDiff: row !== undefined,
    code: file && row ? rowsAround(file, row) : [],
    remarks,
  };
}

/** The file that a claim means, though the model wrote `./a.ts`, `b/a.ts` or left folders out. */
export function findFile({ file }: Claim, code: Code[]): Code | undefined {
  if (file === undefined) return undefined;
  const exact = code.find(({ path }) => path === file);
  if (exact) return exact;
  const name = file.replace(/^(?:\.|a|b)\//, "");
  const matches = code.filter(({ path }) => path === name || path.endsWith(`/${name}`));
  return matches.length === 1 ? matches[0] : matches.find(({ path }) => path === name);
}

function firstQuotedLine(quote?: string): string | undefined {
  const withoutGutter = (line: string) => line.replace(/^\s*(?:\d+ {3}|\d* ?[+-] )/, "");
  const lines = quote?.split("\n").map((line) => squeeze(withoutGutter(line)));
  return lines?.find((line) => line.length >= MIN_QUOTE_LENGTH);
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}

function nearest(rows: Row[], line = 0): Row | undefined {
  // Of a removed row and its replacement, the one that is still there comes later.
  return rows.toReversed().toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))[0];
}

function rowsAround(file: Code, row: Row): Row[] {
  const hunk = file.hunks.find((rows) => rows.includes(row)) ?? [];
  const index = hunk.indexOf(row);
  return hunk.slice(Math.max(0, index - ROWS_AROUND), index + ROWS_AROUND + 1);
}
