import { memoize } from "@pugi/toolkit/maps";
import { fit, slice, wrap } from "@pugi/toolkit/terminal/row";
import { widthOf } from "@pugi/toolkit/terminal/width";
import { withCommas } from "@pugi/toolkit/text/format";
import { printable, revealInvisible } from "@pugi/toolkit/text/printable";
import type { CodeCell } from "../document/items.ts";
import { isChanged, type Line, type Side } from "../helpers/diff/lines.ts";
import { changedWords, type Span } from "../helpers/diff/words.ts";
import type { Highlight, StyledSpan } from "./syntax.ts";
import { type Styles, unstyled } from "./theme.ts";

export interface TextSettings {
  styles: Styles;
  wraps: boolean;
  /** The cells scrolled off to the left, when lines do not wrap. */
  scrolled: number;
  maxRows: number;
  search?: RegExp;
  /** Whether the words that differ within a pair of lines stand out. */
  marksWords: boolean;
  highlight?: Highlight;
}

const TAB_WIDTH = 4;
/** No more than this many UTF-16 units are assumed to make one cell. */
const UNITS_PER_CELL = 4;
const MAX_MARKED_MATCHES = 100;

/** Draws the text of code lines. */
export class TextPainter {
  readonly #settings: TextSettings;
  /** By block, so that colours are forgotten along with a file's items. */
  readonly #syntaxIn = memoize<Line[], Map<Line, StyledSpan[]>>(() => new Map());
  /** The lines whose rows reach their last character. */
  readonly #drawnToEnd = new WeakSet<Line>();

  constructor(settings: TextSettings) {
    this.#settings = settings;
  }

  /** Rows of exactly `width` cells. */
  rows(path: string, cell: CodeCell, side: Side, width: number): string[] {
    const { styles } = this.#settings;
    const tint = isChanged(cell.line) ? styles.line[side] : unstyled;
    const rows = this.#break(path, cell, side, width).map((row) => tint(fit(row, width, "…")));
    if (cell.line.lacksNewline) {
      rows.push(fit(styles.warning("\\ no newline at end of file"), width));
    }
    return rows;
  }

  isDrawnToEnd(line: Line): boolean {
    return this.#drawnToEnd.has(line);
  }

  #break(path: string, cell: CodeCell, side: Side, width: number): string[] {
    const { wraps, scrolled, maxRows, styles } = this.#settings;
    const { length } = cell.line.text;
    const limit = (wraps ? maxRows * width : scrolled + width) * UNITS_PER_CELL;
    const painted = this.#paint(path, cell, side, Math.min(length, limit));
    if (!wraps) {
      // One cell more than fits lets `fit` end the row in an ellipsis.
      const row = slice(painted, scrolled, width + 2);
      if (widthOf(row) <= width && length <= limit) this.#drawnToEnd.add(cell.line);
      return [row];
    }
    const rows = widthOf(painted) <= width ? [painted] : wrap(painted, width);
    if (rows.length <= maxRows && length <= limit) {
      this.#drawnToEnd.add(cell.line);
      return rows;
    }
    const notice = `… ${withCommas(length)} characters in all; w and → show the rest`;
    return [...rows.slice(0, maxRows - 1), styles.warning(notice)];
  }

  #paint(path: string, cell: CodeCell, side: Side, length: number): string {
    const { styles, search } = this.#settings;
    const text = cell.line.text.slice(0, length);
    const matches = search ? [...text.matchAll(search)].slice(0, MAX_MARKED_MATCHES) : [];
    const spans = [
      ...this.#syntaxOf(path, cell, side),
      ...this.#wordsOf(cell, side).map(({ start, end }) => ({
        start,
        end,
        style: styles.word[side],
      })),
      ...matches.map(({ index, 0: match }) => ({
        start: index,
        end: index + match.length,
        style: styles.inverse,
      })),
    ];
    const cuts = [...new Set([0, ...spans.flatMap(({ start, end }) => [start, end]), length])];
    cuts.sort((a, b) => a - b);

    let painted = "";
    for (const [index, start] of cuts.entries()) {
      let piece = text.slice(start, cuts[index + 1]);
      if (piece === "") continue;
      piece = this.#visible(piece, cell.line);
      for (const span of spans) {
        if (span.start <= start && start < span.end) piece = span.style(piece);
      }
      painted += piece;
    }
    return painted;
  }

  #visible(text: string, line: Line): string {
    const tab =
      (isChanged(line) ? this.#settings.styles.muted("→") : " ") + " ".repeat(TAB_WIDTH - 1);
    return revealInvisible(printable(text)).replaceAll("\t", tab);
  }

  /** A line is coloured with its neighbours of the same side, so that long comments come out right. */
  #syntaxOf(path: string, { line, block }: CodeCell, side: Side): StyledSpan[] {
    const { highlight, styles } = this.#settings;
    if (!highlight || styles.theme === "plain") return [];
    const coloured = this.#syntaxIn(block);
    if (!coloured.has(line)) {
      const lines = block.filter((other) => other[side] !== undefined);
      const texts = lines.map(({ text }) => text);
      const spans = highlight(path, texts, styles.theme);
      for (const [index, other] of lines.entries()) coloured.set(other, spans[index] ?? []);
    }
    return coloured.get(line) ?? [];
  }

  #wordsOf({ line, partner }: CodeCell, side: Side): Span[] {
    if (!partner || !this.#settings.marksWords) return [];
    const [old, current] = side === "old" ? [line, partner] : [partner, line];
    return changedWords(old.text, current.text)[side];
  }
}
