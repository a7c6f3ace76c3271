import { eastAsianWidth } from "get-east-asian-width";
import { printableLine } from "../text/printable.ts";

export interface Piece {
  /** `narrow` is a run of characters of one cell and one code unit, which may be cut anywhere. */
  kind: "style" | "narrow" | "character";
  text: string;
  width: number;
}

const TAB_SIZE = 4;
const STYLE = String.raw`\x1b\[[\d;:]*m`;
/** Latin letters, punctuation, arrows, box drawing and ticks: all that most rows hold. */
const NARROW = String.raw` -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2030-\u203a\u2190-\u22ff\u2500-\u25fc\u2610\u2611\u2713-\u2718\u2800-\u28ff`;
/** A longer row is probably cut, and then only its start should be read. */
const LONGEST_QUICK_ROW = 4096;

export const STYLES = new RegExp(STYLE, "g");
const NOT_NARROW = new RegExp(`[^${NARROW}]`);
// A run leaves its last letter behind when an accent may follow it.
const NEXT_SIMPLE = new RegExp(
  String.raw`(${STYLE})|[${NARROW}]{1,256}(?![^\0-\x1f${NARROW}])`,
  "y",
);
/** The segmenter copies what it is given, so it gets only this much of a row at a time. */
const LONGEST_GRAPHEME = 128;

/** Built on first use: it takes over 10 ms to load, and most screens never need it. */
let segmenter: Intl.Segmenter | undefined;

/** The terminal cells that a row takes. */
export function widthOf(styled: string): number {
  const quick = quickWidth(styled);
  if (quick !== undefined) return quick;
  let width = 0;
  for (const piece of pieces(styled)) width += piece.width;
  return width;
}

/** The width of an ordinary row: a short one of styles and narrow characters alone. */
export function quickWidth(styled: string): number | undefined {
  if (styled.length > LONGEST_QUICK_ROW) return undefined;
  const plain = styled.replace(STYLES, "");
  return NOT_NARROW.test(plain) ? undefined : plain.length;
}

/** What a reader sees as single characters: a letter with its accents, a flag, a joined emoji. */
export function graphemes(plain: string): string[] {
  if (!NOT_NARROW.test(plain)) return plain.split("");
  const found: string[] = [];
  for (let index = 0; index < plain.length;) {
    const grapheme = graphemeAt(plain, index);
    found.push(grapheme);
    index += grapheme.length;
  }
  return found;
}

/** Reads a row only as far as asked. Tabs come out as spaces and other controls as stand-ins. */
export function* pieces(styled: string): Generator<Piece> {
  let column = 0;
  for (let index = 0; index < styled.length;) {
    NEXT_SIMPLE.lastIndex = index;
    const simple = NEXT_SIMPLE.exec(styled);
    const text = simple?.[0] ?? (styled[index] === "\t" ? "\t" : graphemeAt(styled, index));
    index += text.length;

    let piece: Piece;
    if (simple?.[1]) piece = { kind: "style", text, width: 0 };
    else if (simple) piece = narrow(text);
    else if (text === "\t") piece = narrow(" ".repeat(TAB_SIZE - (column % TAB_SIZE)));
    else piece = character(printableLine(text));
    column += piece.width;
    yield piece;
  }
}

function narrow(text: string): Piece {
  return { kind: "narrow", text, width: text.length };
}

function character(text: string): Piece {
  return NOT_NARROW.test(text)
    ? { kind: "character", text, width: graphemeWidth(text) }
    : narrow(text);
}

function graphemeAt(text: string, index: number): string {
  segmenter ??= new Intl.Segmenter();
  const segments = segmenter.segment(text.slice(index, index + LONGEST_GRAPHEME));
  return segments.containing(0)?.segment ?? "";
}

export function graphemeWidth(grapheme: string): number {
  if (/^(?:\p{Emoji_Presentation}|\p{Emoji}\ufe0f)/u.test(grapheme)) return 2;
  let width = 0;
  for (const point of grapheme.replace(/[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/gu, "")) {
    width += eastAsianWidth(point.codePointAt(0) ?? 0);
  }
  return width;
}
