import {
  type Hunk as NumberedHunk,
  readHunks,
  type Line as NumberedLine,
} from "../helpers/diff/lines.ts";
import type { ChangedFile } from "./input.ts";

export interface Line extends NumberedLine {
  sign: " " | "+" | "-";
  /** Rises from each line to the next, and stays the same when hidden lines are shown. */
  order: number;
}

export interface Hunk extends NumberedHunk {
  lines: Line[];
}

export type Size = ChangedFile["size"];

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

/** Counts a patch's lines without taking it apart, which only the files on screen are worth. */
export function measure(patch: string): Size {
  const size = { added: 0, removed: 0, unchanged: 0, hunks: 0 };
  let isInHunk = false;
  for (let end = patch.indexOf("\n"); end >= 0; end = patch.indexOf("\n", end + 1)) {
    const first = patch[end + 1];
    // A file that became a link has a second header, which starts with `diff`.
    if (first === "@" || first === "d") isInHunk = first === "@";
    if (!isInHunk) continue;
    if (first === "+") size.added++;
    else if (first === "-") size.removed++;
    else if (first === " ") size.unchanged++;
    else if (first === "@") size.hunks++;
  }
  return size;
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
