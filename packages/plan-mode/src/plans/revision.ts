// Asks an author to revise a plan, and takes the replies to the comments out of what comes back.

import { markdownLines, type MarkdownNode, parseMarkdown } from "@pugi/toolkit/markdown/tree";
import type { PlanComment } from "../runs/comments.ts";
import type { CommentReply } from "../runs/events.ts";
import type { PlanRun } from "../runs/run.ts";
import { commentReport, paragraphs } from "./report.ts";
import { headingOf, REPLIES, sectionsOf, sectionTexts } from "./sections.ts";
import { withOpeningLast, withoutWrapper } from "./unwrap.ts";

/** "1.", "**Comment 2:**", "### #3", "| 4 |" and the like. */
const REPLY_START =
  /^ ?((?:[-*|] |#+ )?\**(?:comment )?#?)(\d+)\**(?:[.):](?!\d)| [|—–-]| (?=\()|$)(?:\**[\s:—–-]+|\**$)?/i;
/** A heading, and below it only "Unchanged.", "(same as before)" or the like. */
const UNCHANGED = /^.*\n[\W_]*(unchanged|no changes?|(same )?as (before|above|in \w+))[\W_]*$/i;

/** Text with more headings than this is a plan, whatever they are called. */
const MAX_REPLY_HEADINGS = 2;

export function commentsPrompt(run: PlanRun, comments: PlanComment[]): string {
  const listed = comments.map((comment, index) => {
    return `### Comment ${index + 1}\n\n${commentReport(run, comment)}`;
  });
  return `The user has made these comments. An answer to an open question is a decision: work it \
into the plan, and remove the question.

${listed.join("\n\n")}

Give the whole plan, not only what changes, and keep the wording of the parts that no comment \
concerns. End it with the heading "## ${REPLIES}" and a numbered list with one item for each \
comment, in their order: what you changed, or why you did not.`;
}

/**
 * `ids` are the comments in the order that they were sent, and `basis` is the text that was to be
 * revised. A comment that got no reply is left out, and so stays open.
 */
export function readRevision(
  reply: string,
  ids: string[],
  basis?: string,
): { markdown: string; replies: CommentReply[] } {
  const whole = withoutWrapper(reply);
  const lines = markdownLines(whole);
  const section = sectionsOf(parseMarkdown(whole)).findLast(({ name }) => name === REPLIES);
  const texts = section ? numberedReplies(lines.slice(section.start, section.end), ids.length) : [];
  // Replies that cannot be told apart stay in the plan, where the user can read them.
  if (section && texts.length > 0) lines.splice(section.start - 1, section.end - section.start + 1);

  const rest = lines.join("\n");
  const isPlan = sectionTexts(rest).size > 0 || otherHeadings(rest).length > MAX_REPLY_HEADINGS;
  const onlyReplies = basis !== undefined && !isPlan;
  const replies = ids.flatMap((id, index) => {
    const text = paragraphs(texts[index], onlyReplies && rest.trim());
    return text === "" ? [] : { id, text };
  });
  return { markdown: onlyReplies ? basis : withOpeningLast(completed(rest, basis ?? "")), replies };
}

/** Only lines that are numbered in the way of the first count, since a reply can hold a list too. */
function numberedReplies(lines: string[], total: number): string[] {
  const starts = lines.map((line) => REPLY_START.exec(line));
  const style = starts.find(Boolean)?.[1];
  if (style === undefined) return total === 1 ? [lines.join("\n").trim()] : [];

  const found: string[][] = [];
  let current: string[] = [];
  for (const [at, line] of lines.entries()) {
    const [start = "", opening, number] = starts[at] ?? [];
    const index = Number(number) - 1;
    const isNext = opening === style && index >= 0 && index < total && !found[index];
    // What stands before the first reply is kept with it.
    if (isNext) found[index] = current = found.length === 0 ? current : [];
    current.push(isNext ? line.slice(start.length) : line.replace(/^ {1,3}/, ""));
  }
  return found.map((each) => each.join("\n").trim());
}

/** Puts back each section that the author left out or only called unchanged, lest its steps be lost. */
function completed(markdown: string, basis: string): string {
  let whole = markdown;
  let following: string | undefined;
  const given = sectionTexts(markdown);
  const mayBeRenamed = otherHeadings(markdown).length > otherHeadings(basis).length;
  for (const [name, old] of [...sectionTexts(basis)].toReversed()) {
    const text = given.get(name);
    // Questions that are gone have been answered.
    if (text === undefined && (mayBeRenamed || name === "Open questions")) continue;
    if (text !== undefined && !UNCHANGED.test(text)) {
      following = text;
      continue;
    }
    if (text !== undefined) whole = whole.replace(text, () => old);
    else if (following) whole = whole.replace(following, (next) => `${old}\n\n${next}`);
    else whole = `${whole.trimEnd()}\n\n${old}\n`;
    following = old;
  }
  return whole;
}

/** The headings outside the usual sections. */
function otherHeadings(markdown: string): MarkdownNode[] {
  const nodes = parseMarkdown(markdown);
  const inSections = new Set(sectionsOf(nodes).flatMap((section) => section.nodes));
  return nodes.filter((node) => headingOf(node) && !inSections.has(node));
}
