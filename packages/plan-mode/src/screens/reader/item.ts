import { diffArrays } from "diff";
import type { LineRange } from "../../helpers/diff/follow.ts";

/** One thing that the cursor can stand on: a block of a plan, a comment, a warning or an answer. */
export interface Item {
  /** The same at every width, so that the cursor keeps its place. */
  key: string;
  rows: string[];
  /** An empty row belongs above it. */
  spaced?: boolean;
  /** Where it stands in the plan's Markdown. */
  lines?: LineRange;
  /** For a block that was removed, where it stood in the earlier version. */
  removedLines?: LineRange;
  section?: string;
  opensSection?: boolean;
  change?: "added" | "removed";
  commentId?: string;
}

/** A row of the screen. An empty one has no `offset`, and belongs to the item above it. */
export interface ItemRow {
  item: Item;
  offset?: number;
}

/** The rows of one or two columns. A section that both have starts on the same row in each. */
export function alignColumns(columns: Item[][]): ItemRow[][] {
  const parts = cutAtCommonSections(columns).map((column) => column.map(rowsOf));
  return parts.map((column) => {
    const first = column.flat()[0];
    if (!first) return [];
    return column.flatMap((rows, index) => {
      const height = Math.max(...parts.map((each) => each[index]?.length ?? 0));
      const { item } = rows.at(-1) ?? first;
      return Array.from({ length: height }, (_, row) => rows[row] ?? { item });
    });
  });
}

function cutAtCommonSections(columns: Item[][]): Item[][][] {
  const [left = [], right = []] = columns.map((items) => {
    return [...new Set(items.flatMap(({ section }) => section ?? []))];
  });
  const common = diffArrays(left, right).filter(({ added, removed }) => !added && !removed);
  return columns.map((items) => {
    const ahead = new Set<string | undefined>(common.flatMap(({ value }) => value));
    const parts: Item[][] = [[]];
    for (const item of items) {
      if (ahead.delete(item.section)) parts.push([]);
      parts.at(-1)?.push(item);
    }
    return parts;
  });
}

/** A part ends in an empty row, since a heading or nothing follows it. */
function rowsOf(items: Item[]): ItemRow[] {
  return items.flatMap((item, index) => {
    const rows = item.rows.map((_, offset) => ({ item, offset }));
    const next = items[index + 1];
    return !next || next.spaced ? [...rows, { item }] : rows;
  });
}
