// Asks an author to revise a plan, and takes the replies to the comments out of what comes back.

import { markdownLines, parseMarkdown } from "@pugi/toolkit/markdown/tree";
import type { PlanComment } from "../runs/comments.ts";
import type { CommentReply } from "../runs/events.ts";
import type { PlanRun } from "../runs/run.ts";
import { commentReport } from "./report.ts";
import { headingOf, REPLIES, sectionsOf, withOpeningLast, withoutOuterFence } from "./sections.ts";

/** "1.", "**Comment 2:**", "### #3", "| 4 |" and the like. */
const REPLY_START = /^ ?(?:[-*|] |#+ )?\**(?:comment )?#?(\d+)\b\**(?:[.):| ]+|$)\**[\s:—–-]*/i;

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
 * `ids` are the comments in the order that they were sent. `markdown` is absent when the author
 * only replied. A comment that got no reply has an empty one.
 */
export function readRevision(
  reply: string,
  ids: string[],
): { markdown?: string; replies: CommentReply[] } {
  const whole = withoutOuterFence(reply);
  const lines = markdownLines(whole);
  const section = sectionsOf(parseMarkdown(whole)).findLast(({ name }) => name === REPLIES);
  const texts = section ? numberedReplies(lines.slice(section.start, section.end), ids.length) : [];
  // Replies that cannot be told apart stay in the plan, where the user can read them.
  if (section && texts.length > 0) lines.splice(section.start - 1, section.end - section.start + 1);

  const markdown = withOpeningLast(lines.join("\n"));
  const isPlan = parseMarkdown(markdown).filter(headingOf).length > 1;
  const replies = ids.map((id, index) => ({ id, text: texts[index] ?? "" }));
  return isPlan ? { markdown, replies } : { replies: withRemark(replies, markdown) };
}

function numberedReplies(lines: string[], total: number): string[] {
  const found: string[][] = [];
  let current: string[] = [];
  for (const line of lines) {
    const [start = "", number = 0] = REPLY_START.exec(line) ?? [];
    const index = Number(number) - 1;
    const isNext = index >= 0 && index < total && !found[index];
    if (isNext) found[index] = current = [];
    current.push(isNext ? line.slice(start.length) : line.replace(/^ {1,3}/, ""));
  }
  const texts = found.map((each) => each.join("\n").trim());
  return total === 1 && texts.length === 0 ? [lines.join("\n").trim()] : texts;
}

/** Text that is neither a plan nor a numbered reply answers the comments that have no other. */
function withRemark(replies: CommentReply[], remark: string): CommentReply[] {
  return replies.map(({ id, text }) => ({ id, text: text || remark.trim() }));
}
