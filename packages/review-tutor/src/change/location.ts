import { followLines } from "../helpers/diff/follow.ts";
import type { Line, Side } from "../helpers/diff/lines.ts";
import type { ChangedFile, CodeLocation } from "./input.ts";
import type { OrderedLine } from "./lines.ts";

export type Lines = NonNullable<CodeLocation["lines"]>;

/** Where a run of lines is. Unless a side is given, it is the old one if they only remove code. */
export function locationOf(path: string, lines: OrderedLine[], given?: Side): CodeLocation {
  const signs = new Set(lines.map(({ sign }) => sign));
  const side = given ?? (signs.has("-") && !signs.has("+") ? "old" : "new");
  const numbers = lines.flatMap((line) => line[side] ?? []);
  const quote = lines.map((line) => line.sign + line.text).join("\n");
  return { path, lines: { side, start: numbers[0] ?? 1, end: numbers.at(-1) ?? 1 }, quote };
}

/** `src/a.ts:3-5`, the form in which the tutor is asked to cite. Empty for the whole change. */
export function describeLocation({ path, lines }: CodeLocation = { path: "" }): string {
  if (!lines) return path;
  const range = lines.start === lines.end ? lines.start : `${lines.start}-${lines.end}`;
  return `${path}:${range}${lines.side === "old" ? " (old)" : ""}`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A file that was added or deleted has one side, whichever a citation names. */
export function sideIn({ status }: ChangedFile, cited: Side): Side {
  if (status === "deleted") return "old";
  return status === "added" || status === "code" ? "new" : cited;
}

export function linesWithin<Row extends Line>(all: Row[], { side, start, end }: Lines): Row[] {
  return all.filter((line) => (line[side] ?? 0) >= start && (line[side] ?? 0) <= end);
}

/** Where lines of `before` stand in `after`. Each has the lines of one side, perhaps with gaps. */
export function followRange(range: Lines, before: Line[], after: Line[]): Lines | undefined {
  const { side } = range;
  const start = before.findIndex((line) => line[side] === range.start) + 1;
  const end = before.findIndex((line) => line[side] === range.end) + 1;
  if (start === 0 || end === 0) return undefined;
  const textOf = (lines: Line[]): string[] => lines.map(({ text }) => text);
  const found = followLines({ start, end }, textOf(before), textOf(after));
  if (!found) return undefined;
  return {
    side,
    start: after[found.start - 1]?.[side] ?? 1,
    end: after[found.end - 1]?.[side] ?? 1,
  };
}
