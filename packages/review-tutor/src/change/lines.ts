import {
  type Hunk as NumberedHunk,
  readHunks,
  type Line as NumberedLine,
} from "../helpers/diff/lines.ts";
import type { Size } from "../helpers/diff/size.ts";
import type { ChangedFile } from "./input.ts";

export interface Line extends NumberedLine {
  sign: " " | "+" | "-";
  /** Rises from each line to the next, and stays the same when hidden lines are shown. */
  order: number;
}

export interface Hunk extends NumberedHunk {
  lines: Line[];
}

export function hunksOf({ patch }: Pick<ChangedFile, "patch">): Hunk[] {
  return readHunks(patch).map(ordered);
}

export function linesOf(file: ChangedFile): Line[] {
  return hunksOf(file).flatMap((hunk) => hunk.lines);
}

export function ordered(hunk: NumberedHunk): Hunk {
  let next = hunk.start.old + hunk.start.new;
  const lines = hunk.lines.map((line): Line => {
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

function signOf(line: NumberedLine): Line["sign"] {
  if (line.old === undefined) return "+";
  return line.new === undefined ? "-" : " ";
}
