import { fit } from "@pugi/toolkit/terminal/row";
import type { Size } from "@pugi/toolkit/terminal/screen";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { highlight, spansOf, textOf } from "./highlight.ts";
import { alignColumns, type Item, type ItemRow } from "./item.ts";

/** The cells left of each row: one for the cursor, and one for the sign of a change. */
export const GUTTER = 2;

const CONTEXT_ROWS = 2;

interface Position {
  column: number;
  row: number;
}

/** One or two columns of items that scroll together, with a cursor and a selection. */
export class Reader {
  column = 0;
  #items: Item[][] = [];
  #rows: ItemRow[][] = [];
  #row = 0;
  #top = 0;
  #height = 1;
  #selectedFrom: Item | undefined;
  #wanted: { column: number; matches: (item: Item) => boolean; movesCursor: boolean } | undefined;

  get item(): Item | undefined {
    return this.#rows[this.column]?.[this.#row]?.item;
  }

  get isSelecting(): boolean {
    return this.#selectedFrom !== undefined;
  }

  /** The selected items, or else the one under the cursor. */
  get selection(): Item[] {
    const items = this.#items[this.column] ?? [];
    const ends = [this.item, this.#selectedFrom ?? this.item].map((end) => {
      return items.findIndex(({ key }) => key === end?.key);
    });
    return items.slice(Math.max(0, Math.min(...ends)), Math.max(...ends) + 1);
  }

  get rowsBelow(): number {
    return Math.max(0, this.#length - 1 - this.#top - this.#height);
  }

  /** Takes the items anew. The cursor stays on its item, at the same height on the screen. */
  update(columns: Item[][]): void {
    if (columns.some((items, index) => items !== this.#items[index])) this.#layOut(columns);
    const wanted = this.#wanted;
    // A column is empty while its planner works.
    if (!wanted || !columns[wanted.column]?.length) return;
    this.#wanted = undefined;
    this.focus(wanted.column);
    const row = Math.max(0, this.#rowOf(wanted.matches));
    const end = row + (this.#rows[this.column]?.[row]?.item.rows.length ?? 0);
    if (wanted.movesCursor) this.#goTo(row);
    else this.#top = Math.max(this.#top, end - this.#height);
  }

  select(isOn: boolean): void {
    this.#selectedFrom = isOn ? this.item : undefined;
  }

  focus(column: number): void {
    if (!this.#items[column]?.length || column === this.column) return;
    this.column = column;
    this.select(false);
  }

  /** Moves the cursor, and the view only as far as it has to. */
  move(rows: number): void {
    this.#row = Math.max(0, Math.min(this.#row + rows, this.#length - 2));
  }

  /** Moves the view and the cursor together. */
  scroll(rows: number): void {
    this.#top += rows;
    this.move(rows);
  }

  page(pages: number): void {
    this.scroll(Math.round(pages * Math.max(1, this.#height - 1)));
  }

  /** Scrolls to the first such item of a column, as soon as an update brings it. */
  reveal(column: number, matches: (item: Item) => boolean, movesCursor = true): void {
    this.#wanted = { column, matches, movesCursor };
  }

  /** Goes to the next or the previous such item of this column. Returns whether there is one. */
  jumpToItem(isWanted: (item: Item, previous?: Item) => boolean, step: number): boolean {
    const rows = this.#rows[this.column] ?? [];
    const found = rows.flatMap(({ item, offset }, row) => {
      return offset === 0 && isWanted(item, rows[row - 1]?.item)
        ? { column: this.column, row }
        : [];
    });
    return this.#jump(found, step) > 0;
  }

  /** Goes to the next or the previous row with a match, in either column. */
  jumpToMatch(pattern: RegExp, step: number): { number: number; total: number } {
    const found = this.#rows.flatMap((rows, column) =>
      rows.flatMap(({ item, offset }, row) => {
        const offsets = offset === 0 ? matchingRows(item, pattern) : [];
        return offsets.map((each) => ({ column, row: row + each }));
      }),
    );
    return { number: this.#jump(found.toSorted(byPosition), step), total: found.length };
  }

  /** The rows in view of each column. `marksItem` shows all of what a comment will be about. */
  render(
    { width, height }: Size,
    colors: Palette,
    { pattern, marksItem }: { pattern?: RegExp; marksItem: boolean },
  ): string[][] {
    this.#scrollIntoView(Math.max(1, height));
    const marked = new Set(marksItem || this.isSelecting ? this.selection : []);
    const signs = { added: colors.success("+"), removed: colors.error("-") };
    const searched = new Map<Item, string[]>();
    const rowsOf = (item: Item) => {
      if (!pattern) return item.rows;
      const rows =
        searched.get(item) ?? highlight(item.rows, spansOf(item.rows, pattern), colors.inverse);
      searched.set(item, rows);
      return rows;
    };

    return this.#rows.map((rows, column) =>
      rows.slice(this.#top, this.#top + height).map(({ item, offset }, index) => {
        const isCursor = column === this.column && this.#top + index === this.#row;
        const sign = item.change && offset !== undefined ? signs[item.change] : " ";
        const text = offset === undefined ? "" : (rowsOf(item)[offset] ?? "");
        const row = (isCursor ? colors.accent("›") : " ") + sign + text;
        const isMarked = isCursor || (offset !== undefined && marked.has(item));
        return isMarked ? colors.selected(fit(row, width)) : row;
      }),
    );
  }

  /** It includes the empty row that ends a column. */
  get #length(): number {
    return Math.max(0, ...this.#rows.map(({ length }) => length));
  }

  #layOut(columns: Item[][]): void {
    const { item, offset = Infinity } = this.#rows[this.column]?.[this.#row] ?? {};
    this.#items = columns;
    this.#rows = alignColumns(columns);
    if (!columns[this.column]?.length) this.focus(columns.findIndex(({ length }) => length > 0));
    const start = this.#rowOf(({ key }) => key === item?.key);
    const height = this.#rows[this.column]?.[start]?.item.rows.length;
    this.scroll(height ? start + Math.min(offset, height - 1) - this.#row : 0);
  }

  #rowOf(isWanted: (item: Item) => boolean): number {
    const rows = this.#rows[this.column] ?? [];
    return rows.findIndex(({ item, offset }) => offset === 0 && isWanted(item));
  }

  /** Goes round at the ends. Returns the number of the position that it went to, from 1. */
  #jump(positions: Position[], step: number): number {
    const here = { column: this.column, row: this.#row };
    const next = positions.find((each) => byPosition(each, here) > 0) ?? positions[0];
    const previous = positions.findLast((each) => byPosition(each, here) < 0) ?? positions.at(-1);
    const target = step > 0 ? next : previous;
    if (!target) return 0;
    this.focus(target.column);
    this.#goTo(target.row);
    return positions.indexOf(target) + 1;
  }

  /** What the reader came for usually follows, so a row in the lower half goes to the top. */
  #goTo(row: number): void {
    this.#row = row;
    if (row < this.#top || row > this.#top + this.#height / 2) this.#top = row - CONTEXT_ROWS;
  }

  #scrollIntoView(height: number): void {
    this.#height = height;
    this.move(0);
    const margin = Math.min(CONTEXT_ROWS, Math.floor((height - 1) / 2));
    const near = Math.max(this.#row + margin + 1 - height, Math.min(this.#top, this.#row - margin));
    this.#top = Math.max(0, Math.min(near, this.#length - 1 - height));
  }
}

function matchingRows(item: Item, pattern: RegExp): number[] {
  const text = textOf(item.rows);
  const rows = new Set<number>();
  let row = 0;
  let counted = 0;
  for (const { index } of text.matchAll(pattern)) {
    row += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    rows.add(row);
  }
  return [...rows];
}

function byPosition(one: Position, other: Position): number {
  return one.row - other.row || one.column - other.column;
}
