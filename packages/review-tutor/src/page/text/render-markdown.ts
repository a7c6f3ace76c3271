// Untrusted Markdown as elements. As it grows, those on the page stay, and so can be clicked.

import { printable } from "@pugi/toolkit/text/printable";
import { type ComponentChildren, h } from "preact";
import { findCitations, parseLocation } from "../../change/citations.ts";
import type { FileNames } from "../../change/file-names.ts";
import type { CodeLocation } from "../../change/input.ts";
import type { Lexer } from "./lexer.ts";
import type { Parser } from "./markdown-parser.ts";

interface RenderOptions {
  parser: Parser;
  names: FileNames;
  /** The file that the text is about. */
  about?: string;
  lexer?: Lexer;
  cite: (place: CodeLocation, label: ComponentChildren) => ComponentChildren;
}

type Token = ReturnType<Parser["parse"]>[number];

/** A token with those that it encloses. */
interface Node {
  token: Token;
  children: Node[];
}

/** Enough of what follows a link to hold a mark such as "(old)". */
const AFTER_LINK_LENGTH = 30;

export function renderMarkdown(source: string, options: RenderOptions): ComponentChildren {
  const { parser, names } = options;
  const tokens = parser.parse(printable(source.replaceAll("\r\n", "\n")), { names });
  return nest(tokens).map((node) => renderBlock(node, options));
}

function nest(tokens: Token[]): Node[] {
  const root: Node[] = [];
  const open = [root];
  for (const token of tokens) {
    const children: Node[] = [];
    if (token.nesting === -1) open.pop();
    else open.at(-1)?.push({ token, children });
    if (token.nesting === 1) open.push(children);
  }
  return root;
}

function renderBlock({ token, children }: Node, options: RenderOptions): ComponentChildren {
  if (token.type === "inline") return renderInline(nest(token.children ?? []), options);
  if (token.tag === "code") return renderCode(token, options);
  const content = children.map((child) => renderBlock(child, options));
  if (token.hidden) return content;
  if (token.tag === "table") {
    return h("div", { class: "table", tabIndex: 0 }, h("table", null, content));
  }
  return h(token.tag, { start: token.attrGet("start") ?? undefined }, content);
}

function renderCode({ content, info }: Token, { lexer }: RenderOptions): ComponentChildren {
  const text = content.replace(/\n$/, "");
  const lines = lexer?.(text.split("\n"), info.trim())?.map((tokens, index) => [
    index > 0 && "\n",
    tokens.map(({ text: part, kind }) => h("span", { class: `syntax-${kind}` }, part)),
  ]);
  return h("pre", null, h("code", null, lines ?? text));
}

/** Citations are found in the text as a whole, since one can run across code spans and emphasis. */
function renderInline(nodes: Node[], options: RenderOptions): ComponentChildren {
  const whole = textOf(nodes);
  const citations = findCitations(whole, options.names, options.about);
  let offset = 0;

  function withCitations(text: string, isInLink: boolean): ComponentChildren {
    const from = offset;
    offset += text.length;
    const parts: ComponentChildren[] = [];
    let done = from;
    for (const { start, end, location } of isInLink ? [] : citations) {
      if (start < from || start >= offset) continue;
      const label = whole.slice(start, Math.min(end, offset));
      parts.push(whole.slice(done, start), options.cite(location, label));
      done = start + label.length;
    }
    return [...parts, whole.slice(done, offset)];
  }

  function render(node: Node, isInLink: boolean): ComponentChildren {
    const { token, children } = node;
    if (token.nesting === 0) {
      const text = withCitations(textOf([node]), isInLink);
      return token.tag === "" ? text : h(token.tag, null, token.tag === "br" ? null : text);
    }
    const content = children.map((child) => render(child, isInLink || token.tag === "a"));
    if (token.tag !== "a") return h(token.tag, null, content);

    const href = String(token.attrGet("href"));
    if (/^https?:\/\//i.test(href)) {
      return h("a", { href, title: href, target: "_blank", rel: "noreferrer" }, content);
    }
    const after = whole.slice(offset, offset + AFTER_LINK_LENGTH);
    const place = linkedLocation(href, textOf(children), after, options);
    if (place) return options.cite(place, content);
    // It leads nowhere, and may well be code: `vector<std::string>` or `handlers[i](request)`.
    return token.markup === "autolink" ? ["<", content, ">"] : ["[", content, `](${href})`];
  }
  return nodes.map((node) => render(node, false));
}

function textOf(nodes: Node[]): string {
  const texts = nodes.map(({ token, children }) => {
    return token.tag === "br" ? " " : token.content + textOf(children);
  });
  return texts.join("");
}

/** A link's address names the file best. The lines may be there, or in its label. */
function linkedLocation(
  href: string,
  label: string,
  after: string,
  { parser, names }: RenderOptions,
): CodeLocation | undefined {
  const address = parser.utils.lib.mdurl.decode(href);
  const addressed = parseLocation(address, names);
  const linesInLabel = /(?:[:#]L?|,? \(?lines? )\d.*/.exec(label)?.[0];
  const spellings = [addressed && linesInLabel && addressed.path + linesInLabel, address, label];
  const cited = spellings.flatMap((text) => {
    return text
      ? findCitations(text + after, names).filter(({ start }) => start < text.length)
      : [];
  });
  return cited[0]?.location ?? addressed;
}
