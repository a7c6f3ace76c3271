import { getOrCreate } from "@pugi/toolkit/maps";
import { widthOf } from "@pugi/toolkit/terminal/width";
import type { FileDiff } from "../changes/file.ts";
import { ignoreWhiteSpace } from "../changes/white-space.ts";
import type { ShownThread } from "../findings/finding.ts";
import { isChanged, type Line, type Pair, pairLines, type Side } from "../helpers/diff/lines.ts";
import { type CardItem, cardItems, type CardSettings } from "./cards.ts";
import { type GapItem, withContext } from "./gaps.ts";

/** What the cursor can stand on. A line of code or the editor may take several rows. */
export type DocumentItem =
  | { kind: "header" }
  | { kind: "notice"; text: string }
  | GapItem
  | CodeItem
  | CardItem;

export interface CodeItem extends Partial<Record<Side, CodeCell>> {
  kind: "code";
  startsChange: boolean;
  isSplit: boolean;
}

export interface CodeCell {
  line: Line;
  /** The line that it replaced, or that replaced it. */
  partner?: Line;
  /** The lines that are coloured together with it. */
  block: Line[];
  hasComment: boolean;
}

export interface ItemSettings extends CardSettings {
  layout: "auto" | "unified" | "split";
  paneWidth: number;
  ignoresWhiteSpace: boolean;
}

const BLOCK_LINES = 100;
const MIN_WIDTH_FOR_SPLIT = 160;
/** The cursor, a line number of five digits, the sign and half of the divider. */
const GUTTER_WIDTH = 10;
const CONTEXT_OF_COMMENT = 3;

/** The body of an unfolded file. `revealed` holds unchanged lines by their new numbers. */
export function bodyItems(
  file: FileDiff,
  threads: ShownThread[],
  revealed: ReadonlySet<number>,
  settings: ItemSettings,
): DocumentItem[] {
  const { commented, endingAt, context } = indexThreads(threads);
  const hunks = settings.ignoresWhiteSpace ? file.hunks.map(ignoreWhiteSpace) : file.hunks;
  const isRevealed = (number: number): boolean => revealed.has(number) || context.has(number);
  const unplaced = new Set(threads);
  const isSplit = isShownSplit(file, settings);
  const items: DocumentItem[] = [];

  for (const part of withContext(file, hunks, isRevealed)) {
    if (!Array.isArray(part)) {
      items.push(part);
      continue;
    }
    for (const item of codeItems(part, isSplit, commented)) {
      items.push(item);
      const old = endingAt.old.get(item.old?.line.old ?? 0) ?? [];
      for (const thread of [...old, ...(endingAt.new.get(item.new?.line.new ?? 0) ?? [])]) {
        if (!unplaced.delete(thread)) continue;
        for (const card of cardItems(thread, settings)) items.push(card);
      }
    }
  }
  return [...[...unplaced].flatMap((thread) => cardItems(thread, settings)), ...items];
}

/** By itself, a file is split only if it has two sides to compare and no line would have to wrap. */
export function isShownSplit(file: FileDiff, { layout, paneWidth }: ItemSettings): boolean {
  if (layout !== "auto") return layout === "split";
  if (paneWidth < MIN_WIDTH_FOR_SPLIT || file.added === 0 || file.removed === 0) return false;
  const room = paneWidth / 2 - GUTTER_WIDTH;
  const fits = ({ text }: Line): boolean => text.length <= room && widthOf(text) <= room;
  return file.lines.every(fits);
}

function indexThreads(threads: ShownThread[]) {
  const commented = { old: new Set<number>(), new: new Set<number>() };
  const endingAt: Record<Side, Map<number, ShownThread[]>> = { old: new Map(), new: new Map() };
  const context = new Set<number>();
  for (const thread of threads) {
    if (!thread.location.lines) continue;
    const { side, start, end } = thread.location.lines;
    getOrCreate(endingAt[side], end, () => []).push(thread);
    for (let number = start - CONTEXT_OF_COMMENT; number <= end + CONTEXT_OF_COMMENT; number++) {
      if (side === "new") context.add(number);
      if (number >= start && number <= end) commented[side].add(number);
    }
  }
  return { commented, endingAt, context };
}

function codeItems(
  lines: Line[],
  isSplit: boolean,
  commented: Record<Side, Set<number>>,
): CodeItem[] {
  const pairs = pairLines(lines);
  const cells = new Map<Line | undefined, CodeCell>();
  let block: Line[] = [];
  for (const line of lines) {
    if (block.length === BLOCK_LINES) block = [];
    block.push(line);
    const hasComment = commented.old.has(line.old ?? 0) || commented.new.has(line.new ?? 0);
    cells.set(line, { line, block, hasComment });
  }
  for (const pair of pairs.filter(({ old, new: added }) => old && added && old !== added)) {
    Object.assign(cells.get(pair.old) ?? {}, { partner: pair.new });
    Object.assign(cells.get(pair.new) ?? {}, { partner: pair.old });
  }

  const rows = isSplit ? pairs : lines.map(alone);
  return rows.map((row, index) => ({
    kind: "code",
    isSplit,
    old: cells.get(row.old),
    new: cells.get(row.new),
    startsChange: hasChange(row) && !hasChange(rows[index - 1]),
  }));
}

function alone(line: Line): Pair {
  return {
    old: line.old === undefined ? undefined : line,
    new: line.new === undefined ? undefined : line,
  };
}

function hasChange(pair: Pair = {}): boolean {
  const line = pair.old ?? pair.new;
  return line !== undefined && isChanged(line);
}
