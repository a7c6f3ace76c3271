import { count } from "@pugi/toolkit/text/format";
import type { CodeLocation } from "../../change/input.ts";
import { type OrderedLine, lineCount } from "../../change/lines.ts";
import { type Gap, gapsOf, mayContinue } from "../../helpers/diff/gaps.ts";
import { pairLines } from "../../helpers/diff/lines.ts";
import type { Size } from "../../helpers/diff/size.ts";
import type { Layout } from "../state/layout.ts";
import type { ShownFile } from "../state/reading.ts";

/** A line, with what it takes to colour it. */
export interface Cell {
  line: OrderedLine;
  /** The line that it replaced, or that replaced it. */
  partner?: OrderedLine;
  /** Its neighbours in the hunk, which a lexer needs to know of an open comment or string. */
  passage: OrderedLine[];
  path: string;
}

/** One cell in the unified layout; an old and a new one, either of which may be absent, when split. */
export type DiffRow = { gap: Gap } | { cells: (Cell | undefined)[] };

export const ROW_HEIGHT = 20;
const GAP_HEIGHT = 32;
const PASSAGE_LINES = 1000;

export function rowsOf(file: ShownFile, layout: Layout): DiffRow[] {
  const isSplit = layout === "split" && hasTwoSides(file);
  return gapsOf(file.hunks).flatMap((gap, index): DiffRow[] => {
    const hunk = file.hunks[index];
    if (!hunk) return hasMoreLines(file, gap) ? [{ gap }] : [];
    const rows = lineRows(hunk.lines, file.path, isSplit);
    return gap.length > 0 ? [{ gap }, ...rows] : rows;
  });
}

/** About the height of a file's rows, known without building them. */
export function likelyHeight(size: Size, layout: Layout): number {
  const paired = layout === "split" ? Math.min(size.added, size.removed) : 0;
  return size.hunks * GAP_HEIGHT + (lineCount(size) - paired) * ROW_HEIGHT;
}

export function gapLabel({ length }: Gap): string {
  return Number.isFinite(length) ? count(length, "unchanged line") : "Rest of the file";
}

export function cellsOf(row: DiffRow): Cell[] {
  return "gap" in row ? [] : row.cells.filter((cell) => cell !== undefined);
}

/** Each note or finding under its last line. One on the whole file, or on hidden lines, has no row. */
export function byRow<Item extends { place?: CodeLocation }>(
  rows: DiffRow[],
  items: Item[],
): Map<DiffRow | undefined, Item[]> {
  return Map.groupBy(items, ({ place }) => {
    const lines = place?.lines;
    return (
      lines && rows.find((row) => cellsOf(row).some(({ line }) => line[lines.side] === lines.end))
    );
  });
}

function hasTwoSides({ status }: ShownFile): boolean {
  return status === "modified" || status === "renamed";
}

function hasMoreLines(file: ShownFile, gap: Gap): boolean {
  if (file.oldBlob === undefined) return false;
  if (file.oldLength !== undefined) return gap.start.old <= file.oldLength;
  return mayContinue(file.hunks);
}

function lineRows(lines: OrderedLine[], path: string, isSplit: boolean): DiffRow[] {
  const cells = new Map<OrderedLine | undefined, Cell>();
  for (let start = 0; start < lines.length; start += PASSAGE_LINES) {
    const passage = lines.slice(start, start + PASSAGE_LINES);
    for (const line of passage) cells.set(line, { line, passage, path });
  }
  const pairs = pairLines(lines).map((pair) => [cells.get(pair.old), cells.get(pair.new)]);
  for (const [before, after] of pairs) {
    if (!before || !after || before === after) continue;
    before.partner = after.line;
    after.partner = before.line;
  }
  return (isSplit ? pairs : [...cells.values()].map((cell) => [cell])).map((row) => ({
    cells: row,
  }));
}
