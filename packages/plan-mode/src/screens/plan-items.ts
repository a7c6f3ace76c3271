// All that a pane shows of one version: its text, and around it the comments, warnings and answers.

import { markdownRows } from "@pugi/toolkit/markdown/render";
import { markdownLines, parseMarkdown, plainText } from "@pugi/toolkit/markdown/tree";
import { clip, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import { followLines, type LineRange } from "../helpers/diff/follow.ts";
import { answerReport, answersOf, quotedLines } from "../plans/report.ts";
import { commentsAnsweredBy, commentsOn, isSamePlan, type PlanComment } from "../runs/comments.ts";
import { findPlan, type Plan, planName, type PlanRun } from "../runs/run.ts";
import type { Item } from "./reader/item.ts";

interface Canvas {
  run: PlanRun;
  width: number;
  colors: Palette;
}

/** `hiddenId` is the comment that is being typed. */
export function planItems(plan: Plan, text: Item[], canvas: Canvas, hiddenId?: string): Item[] {
  const { run, width, colors } = canvas;
  const warnings = plan.check.warnings.map((warning, index) => {
    const rows = wrapWords(colors.warning(`! ${printable(warning).replaceAll("`", "")}`), width);
    return { key: `warning ${index}`, rows };
  });
  const answers = answersOf(run, plan.author).map((answer) => {
    const rows = markdownRows(answerReport(answer), width, colors);
    return { key: `answer ${answer.time}`, rows, spaced: true };
  });

  const atTop = commentsAnsweredBy(run, plan).map((each) => commentItem(each, canvas, true));
  const below = new Map<Item, Item[]>();
  for (const comment of commentsOn(run, plan).filter(({ id }) => id !== hiddenId)) {
    const anchor = anchorOf(comment, plan, text, run);
    if (anchor) below.set(anchor, [...(below.get(anchor) ?? []), commentItem(comment, canvas)]);
    else atTop.push(commentItem(comment, canvas, true));
  }
  const body = text.flatMap((item) => [item, ...(below.get(item) ?? [])]);
  if (body[0]) body[0] = { ...body[0], spaced: true };
  return [...atTop, ...warnings, ...body, ...answers];
}

/** The item that a comment stands below. It follows its lines into later versions, until they are edited. */
function anchorOf(comment: PlanComment, plan: Plan, text: Item[], run: PlanRun): Item | undefined {
  const { on, lines } = comment;
  const holds = (range: LineRange | undefined, line: number) => !!range && range.start <= line;
  if (!lines) return undefined;
  if (isSamePlan(on, plan)) return text.findLast((item) => holds(item.lines, lines.end));

  const original = markdownLines(findPlan(run, on.author, on.version)?.markdown ?? "");
  const moved = followLines(lines, original, markdownLines(plan.markdown));
  if (moved) return text.findLast((item) => holds(item.lines, moved.end));
  if (!plan.basis || !isSamePlan(on, plan.basis)) return undefined;
  return text.find(({ removedLines }) => removedLines?.end === lines.end);
}

/** `isApart` says that it does not stand below its lines, and so has to quote them. */
function commentItem(comment: PlanComment, canvas: Canvas, isApart = false): Item {
  const { run, colors } = canvas;
  const { id, text, reply } = comment;
  const width = Math.max(1, canvas.width - 2);
  const source = quotedLines(run, comment)
    .join("\n")
    .trim()
    .slice(0, 4 * width);
  const quote = parseMarkdown(source).map(plainText).join(" ").replace(/\s+/g, " ");
  const where = `On ${planName(run, comment.on)}: ${printableLine(quote.trim()) || "the whole plan"}`;
  const rows = [
    ...(isApart ? [clip(colors.muted(where), width, "…")] : []),
    ...wrapWords(`${colors.bold(`${labelOf(comment)}:`)} ${printable(text)}`, width),
    ...(reply ? markdownRows(`**${planName(run, reply.by)}:** ${reply.text}`, width, colors) : []),
  ];
  const bar = (reply ? colors.success : colors.warning)("┃ ");
  return {
    key: `comment ${id}`,
    commentId: id,
    rows: rows.map((row) => bar + row),
    spaced: isApart,
  };
}

function labelOf({ isAnswer, sentTo, reply }: PlanComment): string {
  if (reply) return isAnswer ? "Your answer" : "You";
  return `${isAnswer ? "Answer" : "Comment"} (${sentTo ? `sent to ${sentTo}` : "draft"})`;
}
