// Generated copy of packages/helpers/src/diff/lines.ts. Edit that file and run `pnpm sync`.
import { parseHunks } from "../git/patch.ts";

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

export function readHunks(patch: string): Hunk[] {
  const headings = [...patch.matchAll(/\n@@ [^@]+@@ ?([^\r\n]*)/g)];
  return parseHunks(patch).map((hunk, index) => {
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

/** Puts each run of removed lines beside the added lines that follow it. */
export function pairLines<Row extends Pick<Line, Side>>(lines: Row[]): Pair<Row>[] {
  const pairs: Pair<Row>[] = [];
  let unmatched = 0;
  for (const line of lines) {
    if (line.new === undefined) {
      pairs.push({ old: line });
    } else if (line.old === undefined) {
      (pairs[unmatched++] ??= {}).new = line;
    } else {
      unmatched = pairs.push({ old: line, new: line });
    }
  }
  return pairs;
}
