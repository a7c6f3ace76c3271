import { hash } from "node:crypto";
import { UserError } from "@pugi/toolkit/errors";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import { type DiffFile, type DiffRow, gutterOf } from "../../change/diff-file.ts";
import type { Options } from "../../config/options.ts";

/** As much of the change as one request carries. */
export interface Part {
  paths: string[];
  text: string;
}

/** A hunk, a slice of one that is too large, or the bare heading of a file without hunks. */
interface Piece {
  path: string;
  heading: string;
  body: string;
  bytes: number;
  /** A part is split before its piece of the highest rank. */
  rank: string;
}

const MAX_PARTS = 200;
const MIN_ROW_BYTES = 64;
const MAX_BYTES_PER_CHARACTER = 4;

export function splitIntoParts(
  code: DiffFile[],
  { maxDiffBytes }: Pick<Options, "maxDiffBytes">,
  advice = "Raise `maxDiffBytes`, or review it in smaller steps.",
): Part[] {
  const pieces = code.flatMap((file) => toPieces(file, maxDiffBytes));
  const groups = pieces.length === 0 ? [] : divide(pieces, maxDiffBytes);
  if (groups.length > MAX_PARTS) {
    throw new UserError(
      `This change needs ${groups.length} requests to each model, past the limit of ${MAX_PARTS}; nothing was sent.`,
      advice,
    );
  }
  return groups.map(toPart);
}

/**
 * Filling one part after another would move every later border when one file grows, and so miss
 * the cache. A border's rank depends only on where it is, which leaves the other parts as they were.
 */
function divide(pieces: Piece[], maxBytes: number): Piece[][] {
  if (pieces.length === 1 || sizeOf(pieces) <= maxBytes) return [pieces];
  let border = 1;
  for (const [index, { rank }] of pieces.entries()) {
    if (index > 0 && rank > (pieces[border]?.rank ?? "")) border = index;
  }
  return [...divide(pieces.slice(0, border), maxBytes), ...divide(pieces.slice(border), maxBytes)];
}

function toPieces({ path, summary, hunks }: DiffFile, maxBytes: number): Piece[] {
  const heading = `=== ${printableLine(`${path} (${summary})`)}\n`;
  const room = Math.max(MIN_ROW_BYTES, maxBytes - Buffer.byteLength(heading) - "...\n".length);
  const bodies = hunks.flatMap((rows) =>
    slice(
      rows.flatMap((row) => renderRow(row, room)),
      room,
    ),
  );

  return (bodies.length > 0 ? bodies : [""]).map((text, index) => {
    const body = index > 0 ? `...\n${text}` : text;
    const rank = (index === 0 ? "1" : "0") + hash("sha1", `${index} ${path}`);
    return { path, heading, body, bytes: Buffer.byteLength(body), rank };
  });
}

/** A line that no request could hold goes on in further rows with the same number. */
function renderRow(row: DiffRow, room: number): string[] {
  const gutter = gutterOf(row);
  const shown = printable(row.text);
  if (Buffer.byteLength(shown) + gutter.length < room) return [`${gutter}${shown}\n`];

  const width = Math.floor((room - gutter.length - 1) / MAX_BYTES_PER_CHARACTER);
  const stretches = shown.match(new RegExp(`.{1,${width}}`, "gsu")) ?? [];
  return stretches.map((stretch) => `${gutter}${stretch}\n`);
}

/** Halves at powers of two, so that an edit moves no border of another slice. */
function slice(rows: string[], room: number): string[] {
  const text = rows.join("");
  if (rows.length <= 1 || Buffer.byteLength(text) <= room) return [text];
  const border = 2 ** Math.floor(Math.log2(rows.length - 1));
  return [...slice(rows.slice(0, border), room), ...slice(rows.slice(border), room)];
}

function startsFile(pieces: Piece[], index: number): boolean {
  return pieces[index - 1]?.path !== pieces[index]?.path;
}

function sizeOf(pieces: Piece[]): number {
  return pieces.reduce((sum, { heading, bytes }, index) => {
    return sum + bytes + (startsFile(pieces, index) ? Buffer.byteLength(heading) : 0);
  }, 0);
}

function toPart(pieces: Piece[]): Part {
  const texts = pieces.map(({ heading, body }, index) =>
    startsFile(pieces, index) ? heading + body : body,
  );
  return { paths: [...new Set(pieces.map((piece) => piece.path))], text: texts.join("") };
}
