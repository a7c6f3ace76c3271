import markdownIt, { type Token } from "markdown-it";

/** One of markdown-it's tokens, with what stands between it and its closing token. */
export interface MarkdownNode {
  /** The token's type less `_open`, such as `paragraph`, `list_item`, `strong` or `code_inline`. */
  type: string;
  token: Token;
  children: MarkdownNode[];
  /** The lines of the source, counted from 1, both ends included. */
  start: number;
  end: number;
}

/** What is nested deeper than this is kept as text. */
const MAX_DEPTH = 40;

// A link's definition is parsed as a paragraph, since a reader should see all of the text.
const parser = markdownIt().disable("reference");

// At its own limit, the parser would drop the rest of the text.
parser.block.ruler.before("table", "too_deep", (state, line) => {
  if (state.level < MAX_DEPTH) return false;
  state.line = line + 1;
  const token = state.push("code_block", "code", 0);
  token.content = state.getLines(line, state.line, state.blkIndent, false);
  token.map = [line, state.line];
  return true;
});

/** CommonMark with tables and strikethrough. HTML stays text. */
export function parseMarkdown(markdown: string): MarkdownNode[] {
  return nest(parser.parse(markdown, {}), { start: 1, end: 1 });
}

/** The lines that `start` and `end` count. */
export function markdownLines(markdown: string): string[] {
  return markdown.split(/\r\n?|\n/);
}

/** A node's text without its markup. */
export function plainText({ type, token, children }: MarkdownNode): string {
  if (type === "softbreak" || type === "hardbreak") return " ";
  return children.length > 0
    ? children.map(plainText).join(token.block && type !== "inline" ? " " : "")
    : token.content;
}

function nest(tokens: Token[], outer: Pick<MarkdownNode, "start" | "end">): MarkdownNode[] {
  const top: MarkdownNode[] = [];
  const open: MarkdownNode[] = [];
  for (const token of tokens) {
    if (token.nesting === -1) {
      open.pop();
      continue;
    }
    const parent = open[Math.min(open.length, 2 * MAX_DEPTH) - 1];
    const { start, end } = token.map
      ? { start: token.map[0] + 1, end: token.map[1] }
      : (parent ?? outer);
    const children = token.children ? nest(token.children, { start, end }) : [];
    const node = { type: token.type.replace(/_open$/, ""), token, children, start, end };
    (parent?.children ?? top).push(node);
    if (token.nesting === 1) open.push(node);
  }
  return top;
}
