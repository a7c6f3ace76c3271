import { fit, spread } from "@pugi/toolkit/terminal/row";
import { widthOf } from "@pugi/toolkit/terminal/width";
import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { isReviewable } from "../changes/file.ts";
import { isDraft } from "../comments/thread.ts";
import { countsOf } from "../paint/items.ts";
import type { Styles } from "../paint/theme.ts";
import type { Viewer } from "../viewer/viewer.ts";

const HINTS = {
  editor: "Enter done · ^j new line",
  list: "j k choose a file · Enter back to the diff",
  selection: "c comment · s suggest · R reject · Esc cancel",
  finding: "a ask the agent to fix it · c comment · x dismiss · ]t next",
  dismissed: "x reopen · X show it all · ]t next thread",
  rejection: "u undo · c add a comment · ]t next thread",
  draft: "i edit · dd delete · :w send",
  thread: "c answer · x resolve · ]t next thread",
  gap: "Enter more lines · zR whole file",
  code: "c comment · s suggest · R reject · :wq send and close · q close",
  nothing: "S another scope · C comment · q close",
};

export function drawTitle({ review }: Viewer, styles: Styles, width: number): string {
  const { bold, muted, warning, accent, error } = styles;
  const { commentState, source, progress } = review;
  const files = commentState.files.filter(isReviewable);
  const { draftCount: drafts, replyCount: replies, findingCount: findings } = commentState;
  const viewed = `${files.filter((file) => progress.isViewed(file)).length}/${count(files.length, "file")} viewed`;
  const facts = [
    findings > 0 && error(count(findings, "finding")),
    replies > 0 && accent(count(replies, "reply", "replies")),
    drafts > 0 && warning(count(drafts, "draft")),
    review.isLoading || review.isKeeping ? muted("reading…") : files.length > 0 && muted(viewed),
  ];
  const title = ` ${bold(`Changes ${printableLine(source.title)}`)}  ${countsOf(files, styles)}`;
  return spread(title, `${facts.filter(Boolean).join(muted(" · "))} `, width);
}

export function drawStatus(viewer: Viewer, styles: Styles, width: number): string {
  const { prompt, message, review, settings, keys } = viewer;
  if (prompt) {
    return fit(prompt.label + prompt.field.render(width - widthOf(prompt.label)).join(""), width);
  }
  const { fault } = review.commentState;
  if (fault !== undefined) {
    return fit(styles.error(` Not saved. ${printableLine(fault)}`), width, "…");
  }
  if (message) {
    const style = message.isError ? styles.error : styles.accent;
    return fit(style(` ${printableLine(message.text)}`), width, "…");
  }
  const modes = [keys.pending, settings.ignoresWhiteSpace && "white space ignored"];
  const help = viewer.editor ? "" : styles.muted("? help ");
  return spread(
    styles.muted(` ${HINTS[situation(viewer)]}`),
    styles.warning(`${modes.filter(Boolean).join("  ")}  `) + help,
    width,
  );
}

function situation(viewer: Viewer): keyof typeof HINTS {
  const { item } = viewer;
  if (viewer.editor) return "editor";
  if (viewer.isInList) return "list";
  if (viewer.selectionStart) return "selection";
  if (item?.kind === "card") {
    const { notes, finding } = item.thread;
    if (notes.at(-1)?.kind === "rejection") return "rejection";
    if (notes.some(isDraft)) return "draft";
    if (finding?.state === "dismissed") return "dismissed";
    return finding?.state === "open" ? "finding" : "thread";
  }
  if (item?.kind === "gap") return "gap";
  return item ? "code" : "nothing";
}
