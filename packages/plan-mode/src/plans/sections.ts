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
  ["Files", /^((affected|changed|critical|key|modified|new|touched) )?files\b/],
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
    // Neither a title such as "# Goal: limit the rate" nor opening replies swallow the plan below.
    const isPreface =
      open?.level === 1 || (sections.length === 1 && open?.section.name === REPLIES);
    const breaksOut = name === REPLIES || (isPreface && name && name !== open?.section.name);
    if (heading && (!open || heading.level <= open.level || breaksOut)) {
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

/** The text of each section that belongs to the plan, by its name. */
export function sectionTexts(markdown: string): Map<string, string> {
  const lines = markdownLines(markdown);
  const sections = sectionsOf(parseMarkdown(markdown)).filter(({ name }) => name !== REPLIES);
  const textOf = ({ start, end }: Section) => lines.slice(start - 1, end).join("\n");
  return new Map(sections.map((section) => [section.name, textOf(section).trim()]));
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

function nameOf(title: string): string | undefined {
  const words = title.toLowerCase().replace(/^[^a-z]+/, "");
  return ALIASES.find(([, pattern]) => pattern.test(words))?.[0];
}
