import {
  markdownLines,
  type MarkdownNode,
  parseMarkdown,
  plainText,
} from "@pugi/toolkit/markdown/tree";

/** What a planner is asked to write. */
export const SECTIONS = ["Goal", "Steps", "Files", "Risks", "How to verify", "Open questions"];

/** A revision ends with this section, which is no part of the plan. */
export const REPLIES = "Replies to comments";

const ALIASES: [section: string, title: RegExp][] = [
  ["Goal", /^(goals?|objectives?)\b/],
  ["Steps", /^(implementation )?steps\b/],
  ["Files", /^((affected|changed|touched) )?files\b/],
  ["Risks", /^risks?\b/],
  ["How to verify", /^(how to (verify|test)|verif|test plan|testing\b)/],
  ["Open questions", /^(open )?questions\b/],
  [
    REPLIES,
    /^(repl(y|ies)|responses?|answers?) to (the |your )?(review )?comments?\b|^replies\W*$/,
  ],
];

const BOLD_LINE = /^\*\*([^*]+)\*\*:?[ \t]*(\n|$)/;
const BOLD_LEVEL = 7;

export interface Section {
  /** One of `SECTIONS`, or `REPLIES`. */
  name: string;
  /** From its heading to its last line, counted from 1. */
  start: number;
  end: number;
  nodes: MarkdownNode[];
}

/** Finds the known sections under any usual spelling. A deeper heading stays inside its section. */
export function sectionsOf(nodes: MarkdownNode[]): Section[] {
  const sections: Section[] = [];
  let open: { section: Section; level: number } | undefined;
  for (const node of nodes) {
    const heading = headingOf(node);
    const name = heading && nameOf(heading.title);
    // A title such as "# Goal: limit the rate" does not swallow the sections below it.
    const isTitle = name && open?.level === 1 && name !== open.section.name;
    if (heading && (!open || heading.level <= open.level || isTitle || name === REPLIES)) {
      const section = name && { name, start: node.start, end: node.end, nodes: [] };
      open = section ? { section, level: heading.level } : undefined;
      if (section) sections.push(section);
    }
    if (!open) continue;
    open.section.nodes.push(node);
    open.section.end = node.end;
  }
  return sections;
}

/** A heading, or a paragraph that opens with a line in bold. */
export function headingOf(node: MarkdownNode): { title: string; level: number } | undefined {
  if (node.type === "heading") {
    return { title: plainText(node), level: Number(node.token.tag.slice(1)) };
  }
  const source = node.type === "paragraph" ? node.children[0]?.token.content : undefined;
  const title = BOLD_LINE.exec(source ?? "")?.[1];
  return title === undefined ? undefined : { title, level: BOLD_LEVEL };
}

/** Models open with "Now I have all that I need". That may matter, so it is moved to the end. */
export function withOpeningLast(markdown: string): string {
  const nodes = parseMarkdown(markdown);
  const first = nodes.find(headingOf);
  const opening = nodes.filter(({ start }) => first && start < first.start);
  if (!first || opening.length === 0 || sectionsOf(nodes).length === 0) return markdown;

  const lines = markdownLines(markdown);
  const plan = lines.slice(first.start - 1).join("\n");
  const remarks = lines.slice(0, opening.findLast(({ type }) => type !== "hr")?.end ?? 0);
  if (remarks.length === 0) return plan;
  return `${plan.trimEnd()}\n\n## Remarks\n${remarks.join("\n").trim()}\n`;
}

/**
 * Models put a whole plan in a code fence. The parser would end that at the first fence inside, so
 * its end is found by the lines.
 */
export function withoutOuterFence(markdown: string): string {
  const nodes = parseMarkdown(markdown);
  const first = nodes.find((node) => node.type === "fence" || headingOf(node));
  if (first?.type !== "fence" || !/^(md|markdown)?$/i.test(first.token.info.trim())) {
    return markdown;
  }
  if (sectionsOf(parseMarkdown(first.token.content)).length === 0) return markdown;
  const lines = markdownLines(markdown);
  const closing = lines.findLastIndex((line) => line.trim() === first.token.markup);
  return lines.filter((_, index) => index !== first.start - 1 && index !== closing).join("\n");
}

function nameOf(title: string): string | undefined {
  const words = title.toLowerCase().replace(/^[^a-z]+/, "");
  return ALIASES.find(([, pattern]) => pattern.test(words))?.[0];
}
