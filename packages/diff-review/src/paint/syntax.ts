import {
  codeToTokens,
  isSupportedLanguage,
  type Theme,
  type ThemedToken,
} from "@pierre/highlights";
import { sgr, type Style } from "@pugi/toolkit/terminal/style";
import { languageOf } from "../helpers/diff/language.ts";
import type { Span } from "../helpers/diff/words.ts";

export interface StyledSpan extends Span {
  style: Style;
}

export type Highlight = typeof highlight;

const MAX_LINE_LENGTH = 1000;

/** Colours of the 256-colour palette. Whatever is not listed keeps the terminal's own. */
const COLORS = [
  { scopes: ["keyword", "preproc", "variable.special"], dark: 176, light: 126 },
  { scopes: ["string", "text.literal", "link_uri"], dark: 151, light: 29 },
  { scopes: ["comment"], dark: 246, light: 243 },
  { scopes: ["function", "title", "tag", "selector", "property.json_key"], dark: 111, light: 26 },
  { scopes: ["type", "constructor", "namespace", "enum", "attribute"], dark: 180, light: 94 },
  { scopes: ["number", "boolean", "constant.builtin", "string.escape"], dark: 216, light: 166 },
];

// The highlighter reports a token's colour and not its scope, so each colour here is only a key.
const keyOf = (index: number): string => `#00000${index + 1}`;
const KEYED_THEME: Theme = {
  name: "keys",
  appearance: "dark",
  style: {
    syntax: Object.fromEntries(
      COLORS.flatMap(({ scopes }, index) => scopes.map((scope) => [scope, keyOf(index)])),
    ),
  },
};
const STYLES = new Map(
  COLORS.map(({ dark, light }, index) => {
    return [keyOf(index), { dark: sgr(`38;5;${dark}`, "39"), light: sgr(`38;5;${light}`, "39") }];
  }),
);

/** The coloured spans of each of some consecutive lines. */
export function highlight(path: string, lines: string[], theme: "dark" | "light"): StyledSpan[][] {
  const lang = languageOf(path, isSupportedLanguage);
  if (lang === undefined) return [];
  const code = lines.map((line) => (line.length > MAX_LINE_LENGTH ? "" : line)).join("\n");
  return tokensOf(code, lang).map((tokens) => {
    const lineStart = tokens[0]?.offset ?? 0;
    return tokens.flatMap(({ content, offset, color = "" }) => {
      const style = STYLES.get(color)?.[theme];
      const start = offset - lineStart;
      return style ? [{ start, end: start + content.length, style }] : [];
    });
  });
}

/** Code that the highlighter cannot take is still worth reading, without colour. */
function tokensOf(code: string, lang: string): ThemedToken[][] {
  try {
    return codeToTokens(code, { lang, theme: KEYED_THEME }).tokens;
  } catch {
    return [];
  }
}
