import { eastAsianWidth } from "get-east-asian-width";

const JOINING = String.raw`\p{M}\p{Emoji_Modifier}\u1160-\u11ff\u200c\u{e0020}-\u{e007f}`;
// Intl.Segmenter takes longer to load than a first frame takes to draw.
const GRAPHEME = String.raw`\p{Cc}|\p{RI}{2}|.(?:[${JOINING}]|\u200d\p{ExtPict}?)*`;

/** Built on first use, which most screens never reach. */
let nextGrapheme: RegExp | undefined;

export function graphemeAt(text: string, index: number): string {
  nextGrapheme ??= new RegExp(GRAPHEME, "ysu");
  nextGrapheme.lastIndex = index;
  return nextGrapheme.exec(text)?.[0] ?? "";
}

export function graphemeWidth(grapheme: string): number {
  if (/^(?:\p{Emoji_Presentation}|\p{Emoji}\ufe0f)/u.test(grapheme)) return 2;
  let width = 0;
  for (const point of grapheme.replace(/[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/gu, "")) {
    width += eastAsianWidth(point.codePointAt(0) ?? 0);
  }
  return width;
}
