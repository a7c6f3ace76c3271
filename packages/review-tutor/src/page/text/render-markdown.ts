import { printable } from "@pugi/toolkit/text/printable";
import { anchorOf, findCitations, type namesOf } from "./citations.ts";
import type { Lexer } from "./lexer.ts";
import type { Parser } from "./markdown-parser.ts";

export interface RenderOptions {
  parser: Parser;
  names: ReturnType<typeof namesOf>;
  lexer?: Lexer;
}

/** Untrusted Markdown as HTML that is safe to put in a page. */
export function renderMarkdown(source: string, { parser, names, lexer }: RenderOptions): string {
  const { escapeHtml } = parser.utils;
  let isInLink = false;

  function withCitations(text: string): string {
    let html = "";
    let done = 0;
    for (const { start, end, place } of isInLink ? [] : findCitations(text, names)) {
      const attributes = `href="#${escapeHtml(anchorOf(place))}" data-place="${escapeHtml(JSON.stringify(place))}"`;
      html += escapeHtml(text.slice(done, start));
      html += `<a class="citation" ${attributes}>${escapeHtml(text.slice(start, end))}</a>`;
      done = end;
    }
    return html + escapeHtml(text.slice(done));
  }

  function codeBlock(code: string, language: string): string {
    const text = code.replace(/\n$/, "");
    const lines = lexer?.(text.split("\n"), language)?.map((tokens) =>
      tokens
        .map((token) => `<span class="syntax-${token.kind}">${escapeHtml(token.text)}</span>`)
        .join(""),
    );
    return `<pre><code>${lines?.join("\n") ?? escapeHtml(text)}</code></pre>`;
  }

  const { rules } = parser.renderer;
  rules.text = (tokens, at) => withCitations(tokens[at]?.content ?? "");
  rules.code_inline = (tokens, at) => `<code>${withCitations(tokens[at]?.content ?? "")}</code>`;
  rules.fence = (tokens, at) => codeBlock(tokens[at]?.content ?? "", tokens[at]?.info.trim() ?? "");
  rules.link_open = (tokens, at) => {
    isInLink = true;
    const url = escapeHtml(String(tokens[at]?.attrGet("href")));
    return `<a href="${url}" title="${url}" target="_blank" rel="noreferrer">`;
  };
  rules.link_close = () => {
    isInLink = false;
    return "</a>";
  };
  // A cell's alignment would be an inline style, which the content security policy forbids.
  rules.th_open = () => "<th>";
  rules.td_open = () => "<td>";
  return parser.render(printable(source.replaceAll("\r\n", "\n")));
}
