import { codeToTokens, init, isSupportedLanguage } from "@pierre/highlights/core";
import wasm from "@pierre/highlights/highlights.wasm";

export interface Token {
  text: string;
  /** The class that colours it. */
  kind: string;
}

export type Lexer = (lines: string[], language: string) => Token[][] | undefined;

const MAX_LINE_LENGTH = 2000;

/** With this theme a token's colour is the name of its kind, such as `var(--hls-string-escape)`. */
const THEME = { name: "kinds", appearance: "dark", style: {}, cssVariables: true } as const;
const KIND = /--hls-([a-z]+)/;

export async function loadLexer(): Promise<Lexer> {
  init(await WebAssembly.compileStreaming(fetch(wasm)));
  return (lines, lang) => {
    if (!isSupportedLanguage(lang) || lang === "ansi") return undefined;
    const options = { lang, theme: THEME, tokenizeMaxLineLength: MAX_LINE_LENGTH };
    return codeToTokens(lines.join("\n"), options).tokens.map((tokens) =>
      tokens.map(({ content, color = "" }) => ({
        text: content,
        kind: KIND.exec(color)?.[1] ?? "",
      })),
    );
  };
}
