import { codeToTokens, init, isSupportedLanguage, type ThemedToken } from "@pierre/highlights/core";
import wasm from "@pierre/highlights/highlights.wasm";
import { languageOf } from "../../helpers/diff/language.ts";

export interface Token {
  text: string;
  /** Names its colour. Empty for plain text. */
  kind: string;
}

/** `name` is a file's path, or the language named on a code fence. */
export type Lexer = (lines: string[], name: string) => Token[][] | undefined;

const MAX_LINE_LENGTH = 2000;

/** With this theme a token's colour names its scope, such as `var(--hls-string-escape)`. */
const THEME = { name: "scopes", appearance: "dark", style: {}, cssVariables: true } as const;
const SCOPE = /--hls-([a-z]+)/;

/** The scopes that have a colour. The rest run together as plain text, which halves the elements. */
const KINDS = new Map(
  Object.entries({
    keyword: ["keyword", "preproc", "title"],
    string: ["string", "link"],
    comment: ["comment"],
    function: ["function", "constructor", "selector"],
    constant: ["number", "boolean", "constant", "attribute"],
    type: ["type", "enum", "namespace", "tag"],
  }).flatMap(([kind, scopes]) => scopes.map((scope) => [scope, kind])),
);

export async function loadLexer(): Promise<Lexer> {
  init(await WebAssembly.compileStreaming(fetch(wasm)));
  return (lines, name) => {
    const lang = languageOf(name, isSupportedLanguage);
    if (lang === undefined || lang === "ansi") return undefined;
    const options = { lang, theme: THEME, tokenizeMaxLineLength: MAX_LINE_LENGTH };
    return codeToTokens(lines.join("\n"), options).tokens.map(byKind);
  };
}

function byKind(scoped: ThemedToken[]): Token[] {
  const tokens: Token[] = [];
  for (const { content, color = "" } of scoped) {
    const kind = KINDS.get(SCOPE.exec(color)?.[1] ?? "") ?? "";
    const last = tokens.at(-1);
    if (last?.kind === kind) last.text += content;
    else tokens.push({ text: content, kind });
  }
  return tokens;
}
