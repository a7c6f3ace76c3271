import { count } from "@pugi/toolkit/text/format";
import { type Gap, gapsOf } from "../../change/gaps.ts";
import { type Line, lineCount } from "../../change/lines.ts";
import { pairLines } from "../../helpers/diff/lines.ts";
import type { Size } from "../../helpers/diff/size.ts";
import type { Note } from "../../store/study.ts";
import type { Layout } from "../state/layout.ts";
import type { ShownFile } from "../state/reading.ts";

/** A line, with what it takes to colour it. */
export interface Cell {
  line: Line;
  /** The line that it replaced, or that replaced it. */
  partner?: Line;
  /** Its neighbours in the hunk, which a lexer needs to know of an open comment or string. */
  passage: Line[];
  language: string;
}

/** One cell in the unified layout; an old and a new one, either of which may be absent, when split. */
export type Row = { gap: Gap } | { cells: (Cell | undefined)[] };

export const ROW_HEIGHT = 20;
const GAP_HEIGHT = 32;
const PASSAGE_LINES = 1000;
const CONTEXT_LINES = 3;

export function rowsOf(file: ShownFile, layout: Layout): Row[] {
  const name = file.path.slice(file.path.lastIndexOf("/") + 1);
  const language = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  const isSplit = layout === "split" && hasTwoSides(file);
  return gapsOf(file.hunks).flatMap((gap, index): Row[] => {
    const hunk = file.hunks[index];
    if (!hunk) return mayGoOn(file, gap) ? [{ gap }] : [];
    const rows = lineRows(hunk.lines, language, isSplit);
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

export function cellsOf(row: Row): Cell[] {
  return "gap" in row ? [] : row.cells.filter((cell) => cell !== undefined);
}

/** Each note under its last line. One on the whole file, or on hidden lines, has no row. */
export function notesByRow(rows: Row[], notes: Note[]): Map<Row | undefined, Note[]> {
  return Map.groupBy(notes, ({ place }) => {
    const lines = place?.lines;
    return (
      lines && rows.find((row) => cellsOf(row).some(({ line }) => line[lines.side] === lines.end))
    );
  });
}

function hasTwoSides({ status }: ShownFile): boolean {
  return status === "modified" || status === "renamed";
}

/** A hunk that ends with less than the full context has reached the end of its file. */
function mayGoOn(file: ShownFile, gap: Gap): boolean {
  if (file.oldBlob === undefined) return false;
  if (file.oldLength !== undefined) return gap.start.old <= file.oldLength;
  const tail = file.hunks.at(-1)?.lines.slice(-CONTEXT_LINES) ?? [];
  return tail.every((line) => line.sign === " ");
}

function lineRows(lines: Line[], language: string, isSplit: boolean): Row[] {
  const cells = new Map<Line | undefined, Cell>();
  for (let start = 0; start < lines.length; start += PASSAGE_LINES) {
    const passage = lines.slice(start, start + PASSAGE_LINES);
    for (const line of passage) cells.set(line, { line, passage, language });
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
