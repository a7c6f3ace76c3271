// Takes a plan out of what models put around it.

import { markdownLines, parseMarkdown } from "@pugi/toolkit/markdown/tree";
import { headingOf, sectionsOf } from "./sections.ts";

/** As our own prompts quote a plan. */
const TAGGED = /^\s*<(\w*plan)>\r?\n([^]*)\n<\/\1>/;

/** Models open with "Now I have all that I need". That may matter, so it is moved to the end. */
export function withOpeningLast(markdown: string): string {
  const nodes = parseMarkdown(markdown);
  const first = nodes.find(headingOf);
  const opening = nodes.filter(({ start, type }) => first && start < first.start && type !== "hr");
  // A list, a table or code is part of the plan, wherever it stands.
  const isRemark = opening.every(({ type }) => type === "paragraph");
  if (!first || !isRemark || sectionsOf(nodes).length === 0) return markdown;

  const lines = markdownLines(markdown);
  const plan = lines.slice(first.start - 1).join("\n");
  const remarks = lines.slice(0, opening.at(-1)?.end ?? 0).join("\n");
  return remarks === "" ? plan : `${plan.trimEnd()}\n\n## Remarks\n${remarks.trim()}\n`;
}

/** Removes tags or a code fence around a whole plan. */
export function withoutWrapper(reply: string): string {
  const markdown = reply.replace(TAGGED, "$2");
  const first = parseMarkdown(markdown).find((node) => node.type === "fence" || headingOf(node));
  if (first?.type !== "fence" || !/^(md|markdown)?$/i.test(first.token.info.trim())) {
    return markdown;
  }
  if (sectionsOf(parseMarkdown(first.token.content)).length === 0) return markdown;
  const lines = markdownLines(markdown);
  const closing = closingFence(lines, first.start, first.token.markup);
  return lines.filter((_, index) => index !== first.start - 1 && index !== closing).join("\n");
}

/** The parser would end the outer fence at the first one inside, so the inner ones are paired here. */
function closingFence(lines: string[], from: number, markup: string): number | undefined {
  const bare: number[] = [];
  let isInCode = false;
  for (const [index, line] of lines.entries()) {
    if (index < from || !line.trim().startsWith(markup)) continue;
    const hasLanguage = line.trim() !== markup;
    if (!hasLanguage && !isInCode) bare.push(index);
    isInCode = hasLanguage;
  }
  return bare.length % 2 === 1 ? bare.at(-1) : undefined;
}
