// Draws Markdown for a terminal. The text is untrusted: no control character in it gets through.

import { clip, wrap, wrapWords } from "../terminal/row.ts";
import type { Palette } from "../terminal/style.ts";
import { printable } from "../text/printable.ts";
import { styledText } from "./inline.ts";
import { tableRows } from "./table.ts";
import { markdownLines, type MarkdownNode, parseMarkdown } from "./tree.ts";

/** The smallest part that a reader can point at: a heading, a paragraph, a row of a table or a line of code. */
export interface MarkdownBlock {
  /** Its lines in the source, counted from 1, both ends included. */
  start: number;
  end: number;
  rows: string[];
  /** An empty row belongs above it. */
  spaced: boolean;
}

interface Layout {
  width: number;
  colors: Palette;
  lines: string[];
}

/** Deeper lists and quotes are not indented further, so that some room is left for their text. */
const MIN_TEXT_WIDTH = 12;
const TASK_BOX = /^\[([ xX])\] /;

/** Rows of at most `width` cells. */
export function markdownRows(markdown: string, width: number, colors: Palette): string[] {
  return markdownBlocks(markdown, width, colors).flatMap(({ rows, spaced }) =>
    spaced ? ["", ...rows] : rows,
  );
}

/** `nodes` is for a caller that has parsed the text already. They can be drawn only once. */
export function markdownBlocks(
  markdown: string,
  width: number,
  colors: Palette,
  nodes = parseMarkdown(markdown),
): MarkdownBlock[] {
  const layout = { width: Math.max(1, width), colors, lines: markdownLines(markdown) };
  return blocksOfAll(nodes, layout, true);
}

/** Text follows its heading directly, since rows are scarce in a small terminal. */
function blocksOfAll(nodes: MarkdownNode[], layout: Layout, spaced: boolean): MarkdownBlock[] {
  return nodes.flatMap((node, index) => {
    const blocks = blocksOf(node, layout);
    const previous = nodes[index - 1];
    if (blocks[0]) blocks[0].spaced = spaced && !!previous && previous.type !== "heading";
    return blocks;
  });
}

function blocksOf(node: MarkdownNode, layout: Layout): MarkdownBlock[] {
  const { width, colors } = layout;
  switch (node.type) {
    case "heading": {
      const text = colors.bold(styledText(node, colors));
      const isMain = node.token.tag === "h1" || node.token.tag === "h2";
      return [block(node, wrapWords(isMain ? colors.underline(text) : text, width))];
    }
    case "bullet_list":
    case "ordered_list":
      return node.children.flatMap((item, index) => listItem(item, node, index, layout));
    case "blockquote": {
      const bar = colors.muted("│ ");
      return indented(node, [bar, bar], 2, layout);
    }
    case "fence":
    case "code_block":
      return codeLines(node, layout);
    case "table":
      return table(node, layout);
    case "hr":
      return [block(node, [colors.muted("─".repeat(width))])];
    default:
      return [block(node, wrapWords(styledText(node, colors), width))];
  }
}

function listItem(
  item: MarkdownNode,
  list: MarkdownNode,
  index: number,
  layout: Layout,
): MarkdownBlock[] {
  const number = Number(list.token.attrGet("start") ?? 1) + index;
  const box = takeTaskBox(item);
  const marker = list.type === "ordered_list" ? `${number}. ${box ?? ""}` : (box ?? "• ");
  return indented(item, [marker, " ".repeat(marker.length)], marker.length, layout);
}

/** Removes `[ ]` or `[x]` from the start of an item, and returns the box to draw in its place. */
function takeTaskBox(item: MarkdownNode): string | undefined {
  const first = item.children[0]?.children[0]?.children[0];
  const [box, mark] = (first?.type === "text" && TASK_BOX.exec(first.token.content)) || [];
  if (!first || !box) return undefined;
  first.token.content = first.token.content.slice(box.length);
  return mark === " " ? "☐ " : "☑ ";
}

function indented(
  node: MarkdownNode,
  [first, later]: [first: string, later: string],
  cells: number,
  layout: Layout,
): MarkdownBlock[] {
  const width = layout.width - cells;
  if (width < MIN_TEXT_WIDTH) return blocksOfAll(node.children, layout, false);
  const blocks = blocksOfAll(node.children, { ...layout, width }, false);
  if (blocks.length === 0) return [block(node, [first])];
  return blocks.map((each, index) => ({
    ...each,
    rows: each.rows.map((row, line) => (index === 0 && line === 0 ? first : later) + row),
  }));
}

function codeLines(node: MarkdownNode, { width, colors }: Layout): MarkdownBlock[] {
  const firstLine = node.type === "fence" ? node.start + 1 : node.start;
  const lines = printable(node.token.content).replace(/\n$/, "").split("\n");
  return lines.map((line, index) => {
    const rows = wrap(line, width - 2).map((row) => clip(`${colors.muted("▏")} ${row}`, width));
    return block({ start: firstLine + index, end: firstLine + index }, rows);
  });
}

function table(node: MarkdownNode, { width, colors, lines }: Layout): MarkdownBlock[] {
  const rows = node.children.flatMap((part) => part.children);
  const cells = rows.map((row) => row.children.map((cell) => styledText(cell, colors)));
  const drawn = tableRows(cells, width, colors);
  return rows.map((row, index) => {
    // The parser drops cells beyond the header's, as when code in a cell holds a `|`.
    const source = (lines[row.start - 1] ?? "").replace(/^[\s>]*\|?|\|\s*$/g, "");
    const isWhole = source.split(/(?<!\\)\|/).length <= row.children.length;
    return block(row, isWhole ? (drawn[index] ?? []) : wrapWords(printable(source.trim()), width));
  });
}

function block({ start, end }: { start: number; end: number }, rows: string[]): MarkdownBlock {
  return { start, end, rows, spaced: false };
}
