import { fit, wrapWords } from "../terminal/row.ts";
import type { Palette } from "../terminal/style.ts";
import { widthOf } from "../terminal/width.ts";

const GAP = " │ ";
/** Text that has to wrap in fewer cells than this cannot be read. */
const MIN_COLUMN_WIDTH = 14;

/** Lays out a table's styled cells, header first. Returns the screen rows of each of its rows. */
export function tableRows(cells: string[][], width: number, colors: Palette): string[][] {
  const [header = [], ...body] = cells;
  const widths = columnWidths(cells, width);
  if (!widths) {
    const title = wrapWords(colors.bold(header.join(" · ")), width);
    return [title, ...body.map((row) => asRecord(header, row, width, colors))];
  }
  const rule = colors.muted(widths.map((each) => "─".repeat(each)).join("─┼─"));
  const inColumns = (row: string[]) => asColumns(row, widths, colors.muted(GAP));
  return [[...inColumns(header.map(colors.bold)), rule], ...body.map(inColumns)];
}

/** Narrow columns get all that they need, and the wide ones share what is left. */
function columnWidths(cells: string[][], width: number): number[] | undefined {
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? "")), 1),
  );
  const narrowestFirst = [...widths.entries()].toSorted(([, one], [, other]) => one - other);
  let room = width - GAP.length * (widths.length - 1);
  for (const [index, [column, needed]] of narrowestFirst.entries()) {
    const share = Math.floor(room / (widths.length - index));
    if (share < Math.min(needed, MIN_COLUMN_WIDTH)) return undefined;
    widths[column] = Math.min(needed, share);
    room -= widths[column];
  }
  return widths;
}

function asColumns(row: string[], widths: number[], gap: string): string[] {
  const wrapped = widths.map((width, column) => wrapWords(row[column] ?? "", width));
  const height = Math.max(...wrapped.map((lines) => lines.length));
  return Array.from({ length: height }, (_, index) =>
    widths.map((width, column) => fit(wrapped[column]?.[index] ?? "", width)).join(gap),
  );
}

function asRecord(header: string[], row: string[], width: number, colors: Palette): string[] {
  const fields = row.flatMap((cell, column) =>
    wrapWords(`${colors.muted(`${header[column]}:`)} ${cell}`, width),
  );
  return [colors.muted("─".repeat(width)), ...fields];
}
