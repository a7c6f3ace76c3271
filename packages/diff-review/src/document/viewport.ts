import { type FileDiff, WHOLE_REVIEW } from "../changes/file.ts";
import { fileFinder, mainSide } from "../changes/find.ts";
import { followLines } from "../helpers/diff/follow.ts";
import type { Line, Side } from "../helpers/diff/lines.ts";
import type { Document, Position } from "./document.ts";
import type { DocumentItem } from "./items.ts";

interface Drawn {
  position: Position;
  rows: string[];
}

/** One row of the screen. */
export interface PaneRow {
  position: Position;
  text: string;
  /** Which of the item's rows it is, and how many that has. */
  part: number;
  parts: number;
}

/** The rows that stay visible beyond the cursor. */
const MARGIN = 3;
const FOLLOWED_LINES = 10;

/**
 * The cursor, and the screen row that it stands on. Everything else on screen follows from those
 * two, so nothing outside the screen is ever measured, and the cursor stays put when rows change.
 */
export class Viewport {
  height = 1;
  readonly #document: Document;
  readonly #draw: (position: Position) => string[];
  #position: Position = { file: 0, index: 0 };
  #row = 0;
  /** What the position pointed into, by which it is found again after the items are rebuilt. */
  #known: { file?: FileDiff; items: DocumentItem[] } = { items: [] };

  constructor(document: Document, draw: (position: Position) => string[]) {
    this.#document = document;
    this.#draw = draw;
  }

  get cursor(): Position {
    if (this.#document.itemsOf(this.#position.file) !== this.#known.items) {
      this.#put(this.#relocate());
    }
    return this.#position;
  }

  /** Moves by items, and scrolls only as far as it must. */
  step(items: number): void {
    const direction = items < 0 ? -1 : 1;
    let [left, row] = [Math.abs(items), this.#row];
    for (const next of this.#document.walk(this.cursor, direction)) {
      if (left-- === 0) break;
      if (row >= 0 && row < this.height) {
        row += direction * this.#measure(direction === 1 ? this.#position : next);
      }
      this.#put(next);
    }
    const margin = Math.min(MARGIN, Math.floor((this.height - 1) / 2));
    const lowest = this.height - margin - this.#measure(this.#position);
    this.#row =
      direction === 1 ? Math.min(row, lowest) : Math.max(row, Math.min(margin, this.#row));
  }

  /** Moves the text under the cursor by rows. */
  scroll(rows: number): void {
    const direction = rows < 0 ? -1 : 1;
    let left = Math.abs(rows);
    for (const next of this.#document.walk(this.cursor, direction)) {
      if (left <= 0) break;
      left -= this.#measure(direction === 1 ? this.#position : next);
      this.#put(next);
    }
    this.#row = Math.max(1, this.#row);
  }

  /** Without a row, a place that is in view stays where it is, and any other comes near the top. */
  jump(position: Position, row?: number): void {
    const isThere = ({ file, index }: Position): boolean =>
      file === position.file && index === position.index;
    const inView =
      row === undefined ? this.layout().find((placed) => isThere(placed.position)) : undefined;
    const staysPut = inView && inView.row > 0 && inView.row < this.height - MARGIN;
    this.#put(position);
    this.#row = row ?? (staysPut ? inView.row : Math.floor(this.height / 4));
  }

  /** Scrolls until the items up to `index` are in view too, as far as the cursor's row can rise. */
  showThrough(index: number): void {
    const { file, index: first } = this.cursor;
    let rows = 0;
    for (let at = first; at <= index && rows < this.height; at++) {
      rows += this.#measure({ file, index: at });
    }
    this.#row = Math.max(Math.min(this.#row, MARGIN - 1), Math.min(this.#row, this.height - rows));
  }

  /** The items on screen with the row that each starts on. The first may start above the top. */
  layout(): (Drawn & { row: number })[] {
    const { cursor, height } = this;
    if (!this.#document.itemAt(cursor)) return [];
    const own = { position: cursor, rows: this.#draw(cursor) };
    const room = height - own.rows.length;
    let above = this.#gather(-1, Math.min(this.#row, room));
    this.#row = Math.max(0, Math.min(this.#row, room, above.height));
    const below = this.#gather(1, room - this.#row);
    // At the end of the diff, more of what is above fills the screen.
    if (this.#row + below.height < room) {
      above = this.#gather(-1, room - below.height);
      this.#row = Math.min(room - below.height, above.height);
    }

    let next = this.#row - above.height;
    return [...above.items.toReversed(), own, ...below.items].map(({ position, rows }) => {
      const row = next;
      next += rows.length;
      return { position, rows, row };
    });
  }

  /** The items above or below the cursor, nearest first, until they fill that many rows. */
  #gather(direction: 1 | -1, wanted: number): { items: Drawn[]; height: number } {
    const items: Drawn[] = [];
    let height = 0;
    for (const position of this.#document.walk(this.#position, direction)) {
      if (height >= wanted) break;
      const rows = this.#draw(position);
      items.push({ position, rows });
      height += rows.length;
    }
    return { items, height };
  }

  #measure(position: Position): number {
    return this.#draw(position).length;
  }

  #put(position: Position): void {
    this.#position = position;
    const file = this.#document.files[position.file];
    this.#known = { file, items: this.#document.itemsOf(position.file) };
  }

  #relocate(): Position {
    const { files } = this.#document;
    const isAtTop = this.#position.file === 0 && this.#position.index === 0;
    // The threads on the whole review load after the first frame, and must not land out of sight.
    if (isAtTop && files[0]?.path === WHOLE_REVIEW) return this.#position;
    const last = this.#known.file;
    const same = last && fileFinder(files)(last.path, mainSide(last));
    const file = same ? files.indexOf(same) : -1;
    if (file === -1) {
      return { file: Math.max(0, Math.min(this.#position.file, files.length - 1)), index: 0 };
    }
    return {
      file,
      index: findAgain(
        this.#known.items,
        this.#position.index,
        this.#document.itemsOf(file),
        same !== last,
      ),
    };
  }
}

/** The same row of the same thread, or else the same line of code. */
function findAgain(
  before: DocumentItem[],
  index: number,
  now: DocumentItem[],
  isEdited: boolean,
): number {
  const item = before[index];
  if (item?.kind === "card") {
    const inThread = (other: DocumentItem): boolean =>
      other.kind === "card" && other.thread.id === item.thread.id;
    const first = now.findIndex(inThread);
    if (first !== -1) {
      return Math.min(first + index - before.findIndex(inThread), now.findLastIndex(inThread));
    }
  }
  const code = before.findLast(
    (other, at) => at <= index && (other.kind === "code" || other.kind === "gap"),
  );
  if (!code) return Math.min(index, now.length - 1);
  const side = code.kind === "code" && !code.new ? "old" : "new";
  const number =
    firstNumber(code, side) + (isEdited ? shiftNear(before, before.indexOf(code), now, side) : 0);
  const found = now.findIndex((other) => lastNumber(other, side) >= number);
  return found === -1 ? now.length - 1 : found;
}

/** How far an edit has moved a line, going by that line or the nearest above it that is still there. */
function shiftNear(before: DocumentItem[], index: number, now: DocumentItem[], side: Side): number {
  const linesOf = (items: DocumentItem[]): Line[] =>
    items.flatMap((item) => (item.kind === "code" && item[side]?.line) || []);
  const [old, current] = [linesOf(before), linesOf(now)];
  const [oldTexts = [], texts = []] = [old, current].map((lines) => lines.map(({ text }) => text));
  const last = linesOf(before.slice(0, index + 1)).length;
  for (let at = last; at > Math.max(0, last - FOLLOWED_LINES); at--) {
    const found = followLines({ start: at, end: at }, oldTexts, texts);
    if (found) return (current[found.start - 1]?.[side] ?? 0) - (old[at - 1]?.[side] ?? 0);
  }
  return 0;
}

function firstNumber(item: DocumentItem, side: Side): number {
  return item.kind === "gap" ? item.start : lastNumber(item, side);
}

/** The last line of that side which an item stands for, or 0. */
export function lastNumber(item: DocumentItem, side: Side): number {
  if (item.kind === "gap" && side === "new") return (item.end ?? Infinity) - 1;
  return (item.kind === "code" && item[side]?.line[side]) || 0;
}
