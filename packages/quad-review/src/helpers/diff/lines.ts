// Generated copy of packages/helpers/src/diff/lines.ts. Edit that file and run `pnpm sync`.
import { parsePatch } from "diff";

export type Side = "old" | "new";

/** `old` and `new` are its numbers. A line that only one side has lacks the other number. */
export interface Line {
  text: string;
  old?: number;
  new?: number;
  lacksNewline?: boolean;
}

/** Lines with no gap between them. `end` is the number of the first line after them. */
export interface Hunk {
  lines: Line[];
  /** The function or section that git found above it. */
  heading: string;
  start: Record<Side, number>;
  end: Record<Side, number>;
}

/** Lines side by side. An unchanged line stands on both sides. */
export type Pair<Row = Line> = Partial<Record<Side, Row>>;

const MAX_COMPARISONS = 400;
const MIN_SHARED_ENDS = 0.5;

export function readHunks(patch: string): Hunk[] {
  const headings = [...patch.matchAll(/\n@@ [^@]+@@ ?([^\r\n]*)/g)];
  const hunks = parsePatch(patch).flatMap((file) => file.hunks);
  return hunks.map((hunk, index) => {
    const start = { old: hunk.oldStart, new: hunk.newStart };
    const next = { ...start };
    const lines: Line[] = [];
    for (const raw of hunk.lines) {
      const [sign, text, last] = [raw.charAt(0), raw.slice(1), lines.at(-1)];
      if (sign === "+") lines.push({ text, new: next.new++ });
      else if (sign === "-") lines.push({ text, old: next.old++ });
      else if (sign === " ") lines.push({ text, old: next.old++, new: next.new++ });
      else if (last) last.lacksNewline = true;
    }
    return { lines, heading: headings[index]?.[1] ?? "", start, end: next };
  });
}

export function isChanged(line: Line): boolean {
  return line.old === undefined || line.new === undefined;
}

export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

export function joinLines(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** The new side of a file, from its old side and the hunks that were shown. */
export function applyHunks(old: string[], hunks: Hunk[]): string[] {
  const parts: string[][] = [];
  let next = 1;
  for (const { lines, start, end } of hunks) {
    parts.push(old.slice(next - 1, start.old - 1));
    parts.push(lines.filter((line) => line.new !== undefined).map((line) => line.text));
    next = Math.max(next, end.old);
  }
  return [...parts.flat(), ...old.slice(next - 1)];
}

type Numbered = Pick<Line, Side | "text">;

/** Puts each run of removed lines beside the added lines that follow it. */
export function pairLines<Row extends Numbered>(lines: Row[]): Pair<Row>[] {
  const runs: Pair<Row>[][] = [];
  let [removed, added]: [Row[], Row[]] = [[], []];
  for (const line of lines) {
    if (line.new === undefined) removed.push(line);
    else if (line.old === undefined) added.push(line);
    else {
      runs.push(align(removed, added), [{ old: line, new: line }]);
      [removed, added] = [[], []];
    }
  }
  return [...runs, align(removed, added)].flat();
}

/** Where one side has more lines, those that are most alike show which of them are the extra ones. */
function align<Row extends Numbered>(removed: Row[], added: Row[]): Pair<Row>[] {
  const isSearched =
    removed.length !== added.length && removed.length * added.length <= MAX_COMPARISONS;
  let best = { share: MIN_SHARED_ENDS, old: -1, new: -1 };
  for (const [old, one] of isSearched ? removed.entries() : []) {
    for (const [index, other] of added.entries()) {
      const share = sharedEnds(one.text.trim(), other.text.trim());
      if (share > best.share) best = { share, old, new: index };
    }
  }
  if (best.old === -1) {
    const length = Math.max(removed.length, added.length);
    return Array.from({ length }, (_, index) => ({ old: removed[index], new: added[index] }));
  }
  return [
    ...align(removed.slice(0, best.old), added.slice(0, best.new)),
    { old: removed[best.old], new: added[best.new] },
    ...align(removed.slice(best.old + 1), added.slice(best.new + 1)),
  ];
}

/** The share of the longer text that both have at their start and at their end. */
function sharedEnds(one: string, other: string): number {
  const shorter = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < shorter && one[start] === other[start]) start++;
  while (start + end < shorter && one.at(-1 - end) === other.at(-1 - end)) end++;
  return (start + end) / Math.max(1, one.length, other.length);
}
