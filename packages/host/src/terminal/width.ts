import { eastAsianWidth } from "get-east-asian-width";
import { printableLine } from "../text/printable.ts";

export interface Piece {
  /** `ascii` is a run of one-cell characters, which may be cut anywhere. */
  kind: "style" | "ascii" | "character";
  text: string;
  width: number;
}

const TAB_SIZE = 4;
const STYLE = String.raw`\x1b\[[\d;:]*m`;
const JOINING = String.raw`\p{M}\p{Emoji_Modifier}\u1160-\u11ff\u200c\u{e0020}-\u{e007f}`;
// Intl.Segmenter takes longer to load than a first frame takes to draw.
const GRAPHEME = String.raw`\p{Cc}|\p{RI}{2}|.(?:[${JOINING}]|\u200d\p{ExtPict}?)*`;

export const STYLES = new RegExp(STYLE, "g");
const GRAPHEMES = new RegExp(GRAPHEME, "gsu");
const NEXT_GRAPHEME = new RegExp(GRAPHEME, "ysu");
// A run leaves its last letter behind when an accent may follow it.
const NEXT_SIMPLE = new RegExp(String.raw`(${STYLE})|[ -~]{1,256}(?![^\0-\x7f])`, "y");
const ASCII = /^[ -~]*$/;

/** The terminal cells that a row takes. */
export function widthOf(styled: string): number {
  if (ASCII.test(styled)) return styled.length;
  let width = 0;
  for (const piece of pieces(styled)) width += piece.width;
  return width;
}

/** What a reader sees as single characters: a letter with its accents, a flag, a joined emoji. */
export function graphemes(plain: string): string[] {
  return plain.match(GRAPHEMES) ?? [];
}

export function expandTabs(styled: string, size = TAB_SIZE): string {
  if (!styled.includes("\t")) return styled;
  return Array.from(pieces(styled, size), (piece) => piece.text).join("");
}

/** Reads a row only as far as asked. Tabs come out as spaces and other controls as stand-ins. */
export function* pieces(styled: string, tabSize = TAB_SIZE): Generator<Piece> {
  let column = 0;
  for (let index = 0; index < styled.length;) {
    NEXT_SIMPLE.lastIndex = NEXT_GRAPHEME.lastIndex = index;
    const simple = NEXT_SIMPLE.exec(styled);
    const text = simple?.[0] ?? NEXT_GRAPHEME.exec(styled)?.[0] ?? styled.charAt(index);
    index += text.length;

    let piece: Piece;
    if (simple?.[1]) piece = { kind: "style", text, width: 0 };
    else if (simple) piece = ascii(text);
    else if (text === "\t") piece = ascii(" ".repeat(tabSize - (column % tabSize)));
    else piece = character(printableLine(text));
    column += piece.width;
    yield piece;
  }
}

function ascii(text: string): Piece {
  return { kind: "ascii", text, width: text.length };
}

function character(text: string): Piece {
  if (ASCII.test(text)) return ascii(text);
  if (/^(?:\p{Emoji_Presentation}|\p{Emoji}\ufe0f)/u.test(text)) {
    return { kind: "character", text, width: 2 };
  }
  let width = 0;
  for (const point of text.replace(/[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/gu, "")) {
    width += eastAsianWidth(point.codePointAt(0) ?? 0);
  }
  return { kind: "character", text, width };
}
