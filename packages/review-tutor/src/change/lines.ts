import { type Gap, linesOfGap } from "../helpers/diff/gaps.ts";
import { type Hunk, readHunks, type Line } from "../helpers/diff/lines.ts";
import type { Size } from "../helpers/diff/size.ts";
import type { ChangedFile } from "./input.ts";

export interface OrderedLine extends Line {
  sign: " " | "+" | "-";
  /** Rises from each line to the next, and stays the same when hidden lines are shown. */
  order: number;
}

export interface OrderedHunk extends Hunk {
  lines: OrderedLine[];
}

export function hunksOf({ patch }: Pick<ChangedFile, "patch">): OrderedHunk[] {
  let firstFree = 0;
  return readHunks(patch).map((numbered) => {
    // A file that became a link has two hunks that both start at line 1.
    const hunk = ordered(numbered, firstFree);
    firstFree = (hunk.lines.at(-1)?.order ?? 0) + 1;
    return hunk;
  });
}

export function linesOf(file: ChangedFile): OrderedLine[] {
  return hunksOf(file).flatMap((hunk) => hunk.lines);
}

/** The hunks, with the lines of each gap as one more. */
export function withGapsShown(
  hunks: OrderedHunk[],
  gaps: Gap[],
  oldLines: string[],
): OrderedHunk[] {
  const shown = gaps.flatMap((gap) => {
    const { start } = gap;
    const lines = linesOfGap(gap, "old", oldLines);
    const end = { old: start.old + lines.length, new: start.new + lines.length };
    return lines.length === 0 ? [] : ordered({ lines, heading: "", start, end });
  });
  return [...hunks, ...shown].sort((one, other) => one.start.old - other.start.old);
}

function ordered(hunk: Hunk, firstFree = 0): OrderedHunk {
  let next = Math.max(firstFree, hunk.start.old + hunk.start.new);
  const lines = hunk.lines.map((line): OrderedLine => {
    const order = next;
    const sign = signOf(line);
    next += sign === " " ? 2 : 1;
    return { ...line, sign, order };
  });
  return { ...hunk, lines };
}

export function lineCount({ added, removed, unchanged }: Size): number {
  return added + removed + unchanged;
}

export function totalOf(files: ChangedFile[]): Size {
  const sum = (key: keyof Size) => files.reduce((total, { size }) => total + size[key], 0);
  return {
    added: sum("added"),
    removed: sum("removed"),
    unchanged: sum("unchanged"),
    hunks: sum("hunks"),
  };
}

function signOf(line: Line): OrderedLine["sign"] {
  if (line.old === undefined) return "+";
  return line.new === undefined ? "-" : " ";
}
