import { fit, spread } from "@pugi/toolkit/terminal/row";
import type { Style } from "@pugi/toolkit/terminal/style";
import type { TextField } from "@pugi/toolkit/terminal/text-field";
import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import QuickLRU from "quick-lru";
import { type FileDiff, isReviewable, WHOLE_REVIEW } from "../changes/file.ts";
import { labelsOf } from "../changes/labels.ts";
import type { Note } from "../comments/note.ts";
import type { CardItem } from "../document/cards.ts";
import type { GapItem } from "../document/gaps.ts";
import type { CodeCell, CodeItem, DocumentItem } from "../document/items.ts";
import { isChanged, type Side } from "../helpers/diff/lines.ts";
import { TextPainter, type TextSettings } from "./text.ts";
import { type Styles, unstyled } from "./theme.ts";

export interface PaneSettings extends TextSettings {
  width: number;
}

/** How the cursor, a selection or the editor bears on one item. */
export interface Focus {
  mark?: "cursor" | "selected";
  side: Side;
  editor?: TextField;
  /** For a header: what the plan and the review so far say of its file. */
  facts?: FileFacts;
}

export interface FileFacts {
  isUnplanned: boolean;
  isViewed: boolean;
  viewedHunks: number;
}

export interface LineEnds {
  first: boolean;
  last: boolean;
}

/** A tall screen's worth. Rows that are kept for longer are freed only by a full collection. */
const CACHED_ITEMS = 100;
/** Not U+2713: that could be an emoji, and Pi takes 20 ms to decide on the first one it meets. */
export const TICK = "√";
const CARD_INDENT = 4;
const SIGNS = { old: "-", new: "+" };
const MIN_DIGITS = 3;
const MIN_WIDTH_FOR_BOTH_NUMBERS = 60;

export function cardWidth(paneWidth: number): number {
  return Math.max(1, Math.min(100, paneWidth - CARD_INDENT - 4));
}

/** Draws items as rows of exactly the pane's width, and remembers those near the screen. */
export class ItemPainter {
  readonly #settings: PaneSettings;
  readonly #styles: Styles;
  readonly #text: TextPainter;
  readonly #drawn = new QuickLRU<DocumentItem, { focusKey: string; rows: string[] }>({
    maxSize: CACHED_ITEMS,
  });

  constructor(settings: PaneSettings) {
    this.#settings = settings;
    this.#styles = settings.styles;
    this.#text = new TextPainter(settings);
  }

  rows(file: FileDiff, item: DocumentItem, focus: Focus): string[] {
    const isChanging = item.kind === "header" || (item.kind === "card" && item.role === "editor");
    if (isChanging) return this.#draw(file, item, focus);
    const focusKey = focus.mark ? focus.mark + focus.side : "";
    const known = this.#drawn.get(item);
    if (known?.focusKey === focusKey) return known.rows;
    const rows = this.#draw(file, item, focus);
    this.#drawn.set(item, { focusKey, rows });
    return rows;
  }

  /** Whether the rows of an item, once drawn, hold the start and the end of its lines. */
  endsOf({ old, new: added }: CodeItem): LineEnds {
    const { wraps, scrolled } = this.#settings;
    const last = [old, added].every((cell) => !cell || this.#text.isDrawnToEnd(cell.line));
    return { first: wraps || scrolled === 0, last };
  }

  #draw(file: FileDiff, item: DocumentItem, focus: Focus): string[] {
    const { width } = this.#settings;
    const { muted } = this.#styles;
    const edge = this.#edge(focus.mark !== undefined);
    switch (item.kind) {
      case "header":
        return [this.#header(file, edge, focus.facts)];
      case "notice":
        return [fit(`${edge}   ${muted(item.text)}`, width, "…")];
      case "gap":
        return [fit(`${edge}   ${this.#gap(item)}`, width, "…")];
      case "card":
        return this.#card(item, focus).map((row) => fit(edge + row, width));
      case "code":
        return this.#code(file, item, focus);
    }
  }

  #edge(isMarked: boolean): string {
    return isMarked ? this.#styles.accent("▌") : " ";
  }

  #header(file: FileDiff, edge: string, facts?: FileFacts): string {
    const { bar, bold, warning, muted, success } = this.#styles;
    const labels = [...labelsOf(file), ...(facts?.isUnplanned ? ["not in the plan"] : [])];
    const title = `${edge}${bold(nameOf(file.path))}  ${warning(printableLine(labels.join(" · ")))}`;
    const isTicked = facts?.isViewed && isReviewable(file);
    const progress = isTicked ? success(TICK) : muted(hunksViewed(file, facts) ?? "");
    return bar(
      spread(title, `${progress} ${countsOf([file], this.#styles)} `, this.#settings.width),
    );
  }

  #gap({ start, end, heading }: GapItem): string {
    const { muted, italic } = this.#styles;
    const size = end === undefined ? "rest of the file" : count(end - start, "unchanged line");
    return muted(`⋯ ${size}  ${italic(printableLine(heading))}`);
  }

  #card({ role, text, detail = "", note, thread }: CardItem, { editor }: Focus): string[] {
    const { bold, muted, accent, warning, success, error, card } = this.#styles;
    const width = cardWidth(this.#settings.width);
    const isFixed = thread.finding?.state === "fixed";
    const voices: Partial<Record<Note["kind"], Style>> = {
      reply: accent,
      finding: isFixed ? success : error,
    };
    const voice = (note && voices[note.kind]) ?? warning;
    const color = note && !thread.isResolved ? voice : muted;
    const rows = {
      label: () => [`${bold(color(text))}  ${muted(detail)}`],
      quote: () => [muted(`> ${text}`)],
      text: () => [text],
      code: () => [success(text)],
      editor: () => editor?.render(width, this.#settings.maxRows) ?? [],
    }[role]();
    return rows.map(
      (row) => " ".repeat(CARD_INDENT - 1) + card(`${color("┃")} ${fit(row, width, "…")} `),
    );
  }

  #code(file: FileDiff, item: CodeItem, focus: Focus): string[] {
    const { width } = this.#settings;
    const hasOneSide = file.entry.status === "added" || file.entry.status === "deleted";
    if (!item.isSplit || hasOneSide) {
      const side = item.new ? "new" : "old";
      const numbers: Side[] = width >= MIN_WIDTH_FOR_BOTH_NUMBERS ? ["old", "new"] : [side];
      return this.#column(file, item[side], side, numbers, width, focus.mark);
    }
    const leftWidth = Math.floor((width - 1) / 2);
    const rightWidth = width - 1 - leftWidth;
    const markOf = (side: Side): Focus["mark"] => (side === focus.side ? focus.mark : undefined);
    const left = this.#column(file, item.old, "old", ["old"], leftWidth, markOf("old"));
    const right = this.#column(file, item.new, "new", ["new"], rightWidth, markOf("new"));
    return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => {
      const divider = this.#styles.muted("│");
      return (left[row] ?? fit("", leftWidth)) + divider + (right[row] ?? fit("", rightWidth));
    });
  }

  #column(
    file: FileDiff,
    cell: CodeCell | undefined,
    side: Side,
    numbers: Side[],
    width: number,
    mark: Focus["mark"],
  ): string[] {
    const edge = this.#edge(mark !== undefined);
    if (!cell) return [fit(edge, width)];
    const { line, hasComment } = cell;
    const { muted, warning, inverse, selected, sign, line: tints } = this.#styles;
    const digits = digitsOf(file);
    const label = numbers.map((name) => String(line[name] ?? "").padStart(digits)).join(" ");
    const textWidth = width - label.length - 4;
    if (textWidth < 1) return [fit(edge + label, width)];

    const resting = hasComment ? warning : muted;
    const numberStyle = mark ? { cursor: inverse, selected }[mark] : resting;
    const tint = isChanged(line) ? tints[side] : unstyled;
    const symbol = isChanged(line) ? sign[side](SIGNS[side]) : " ";
    return this.#text.rows(file.path, cell, side, textWidth).map((row, index) => {
      const gutter =
        index === 0
          ? `${numberStyle(`${label} `)}${symbol} `
          : `${" ".repeat(label.length)} ${muted("↪")} `;
      // With `+`, a cached row would keep every piece that it was built from.
      return [edge, tint(gutter), row].join("");
    });
  }
}

export function nameOf(path: string): string {
  return path === WHOLE_REVIEW ? "Whole review" : printableLine(path);
}

/** "2 of 5 hunks", for a file that has been viewed in part. */
export function hunksViewed({ hunkCount }: FileDiff, facts?: FileFacts): string | undefined {
  if (!facts || facts.isViewed || facts.viewedHunks === 0) return undefined;
  return `${facts.viewedHunks} of ${hunkCount} hunks`;
}

/** "+12 −3", less whichever is nothing. */
export function countsOf(files: FileDiff[], { sign }: Styles): string {
  const added = files.reduce((sum, file) => sum + file.added, 0);
  const removed = files.reduce((sum, file) => sum + file.removed, 0);
  const counts = [added > 0 && sign.new(`+${added}`), removed > 0 && sign.old(`-${removed}`)];
  return counts.filter(Boolean).join(" ");
}

function digitsOf({ hunks, text }: FileDiff): number {
  const end = hunks.at(-1)?.end ?? { old: 0, new: 0 };
  const highest = Math.max(end.old, end.new, text?.old.length ?? 0, text?.new.length ?? 0);
  return Math.max(MIN_DIGITS, String(highest).length);
}
