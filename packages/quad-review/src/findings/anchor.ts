import { squeeze } from "@pugi/toolkit/text/format";
import type { DiffFile } from "../change/diff-file.ts";
import { REDACTED } from "../change/secrets/secret.ts";
import type { Suggestion } from "../helpers/findings/format.ts";
import type { RawFinding } from "../record/finding.ts";
import { findFile } from "./find-file.ts";
import type { Vote } from "./finding.ts";
import { type IndexedRow, indexRows, locationAt, patchDigest, type RowIndex } from "./location.ts";
import { MIN_QUOTE_LENGTH, quotedLines } from "./quote.ts";

type Anchored = Omit<Vote, "seat" | "model">;

/** Models miscount by a few lines, so looking there first spares a pass over the whole file. */
const NEARBY_LINES = 20;
const MAX_OWN_ROWS = 20;

/** Puts a finding on the lines that it quotes, because models miscount lines. */
export function anchor({ id, suggestion, ...raw }: RawFinding, code: DiffFile[]): Anchored {
  const file = findFile(raw, code);
  const finding = { ...raw, repeats: id, code: [], codeDigest: "" };
  if (!file) return { ...finding, remarks: ["It names no file of this change."] };

  const index = indexRows(file);
  const quote = quotedLines(raw.quote);
  const telling = quote.findIndex((line) => line.length >= MIN_QUOTE_LENGTH);
  const quoted = nearestWith(quote[telling], index, raw.line);
  const first = quoted ?? index.byLine.get(raw.line)?.at(-1);

  const remarks: string[] = [];
  if (telling !== -1 && !quoted) remarks.push("Its quote is not in the change.");
  else if (!first && raw.line !== undefined) remarks.push("Its line is outside the changed hunks.");
  if (!first) return { ...finding, file: file.path, codeDigest: patchDigest(file), remarks };

  const own = quoted ? rowsOfQuote(quoted, quote.slice(telling), index) : [first];
  return {
    ...finding,
    ...locationAt(file, first, own.length),
    suggestion:
      suggestion === undefined ? undefined : exactSuggestion(suggestion, raw.quote ?? "", own),
    remarks,
  };
}

function nearestWith(
  quote: string | undefined,
  { rows, byLine }: RowIndex,
  line = 0,
): IndexedRow | undefined {
  if (quote === undefined) return undefined;
  const isQuoted = ({ squeezed }: IndexedRow) => squeezed.includes(quote);
  const quotedOn = (number: number) => byLine.get(number)?.findLast(isQuoted);
  for (let offset = 0; offset <= NEARBY_LINES; offset++) {
    const nearby = quotedOn(line + offset) ?? quotedOn(line - offset);
    if (nearby) return nearby;
  }
  const distance = ({ row }: IndexedRow) => Math.abs(row.line - line);
  const quoted = rows.filter(isQuoted);
  return quoted.toSorted((a, b) => distance(b) - distance(a)).at(-1);
}

/** From the first row to the last that the quote goes on with. It may leave removed rows out. */
function rowsOfQuote(first: IndexedRow, [, ...rest]: string[], { rows }: RowIndex): IndexedRow[] {
  const following = rows.slice(first.inFile + 1, first.inFile + MAX_OWN_ROWS);
  let length = 1;
  for (const [offset, { row, hunk, squeezed }] of following.entries()) {
    const [next] = rest;
    if (next === undefined || hunk !== first.hunk) break;
    if (next === "" ? squeezed === "" : squeezed.includes(next)) {
      rest.shift();
      length = offset + 2;
    } else if (row.sign !== "-") break;
  }
  return rows.slice(first.inFile, first.inFile + length);
}

/** A suggestion replaces whole lines at one click, so the quote must be those lines and no less. */
function exactSuggestion(code: string, quote: string, own: IndexedRow[]): Suggestion | undefined {
  const present = own.filter(({ row }) => row.sign !== "-");
  const [first] = present;
  const text = present.map(({ row }) => row.text).join("\n");
  if (!first || squeeze(text) !== squeeze(quote) || code === text) return undefined;
  if ((text + code).includes(REDACTED)) return undefined;

  const { line, text: firstLine } = first.row;
  // Models often leave out the indentation of the first line.
  const indentation = /^\S/.test(code) ? (/^\s*/.exec(firstLine)?.[0] ?? "") : "";
  return { startLine: line, endLine: line + present.length - 1, code: indentation + code };
}
