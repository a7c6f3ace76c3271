import type { Outcome } from "@pugi/host/contract/plugin";
import { explain } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import { printable } from "@pugi/toolkit/text/printable";
import { isReviewable, type ViewedChange } from "../changes/file.ts";
import { resultOfSending, sentText } from "../comments/outcome.ts";
import { prune } from "../comments/prune.ts";
import { isDraft, isNotice } from "../comments/thread.ts";
import type { Review } from "./review.ts";

/** How the user closed the viewer. */
export interface CloseAction {
  marks: boolean;
  sends: boolean;
}

/** Marks and sends as the user asked. A failure of one step never costs the user another. */
export async function finish(review: Review, ending: CloseAction): Promise<Outcome> {
  const { comments, commentState, host } = review;
  const faults: string[] = [];
  async function attempt<Result>(
    what: string,
    step: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      faults.push(`${what} ${explain(error)}`);
      return undefined;
    }
  }

  const marked =
    ending.marks && (await attempt("No file was marked as reviewed.", () => review.markReviewed()));
  if (ending.sends) await attempt("The comments were not sent.", () => review.send());
  const unsent = await attempt("Old threads were not removed.", async () => {
    const threads = await comments.threads();
    await prune(comments, threads);
    return threads.flatMap(({ notes }) => notes).filter(({ state }) => state !== "sent");
  });
  const drafts = unsent?.filter(isDraft).length;
  const notices = unsent?.filter((note) => isNotice(note) && note.state === "waiting").length;
  for (const { anchor, text } of commentState.unsavedNotes) {
    faults.push(
      `${commentState.fault} This comment on ${anchor.path}:${anchor.start} was not saved:\n${text}`,
    );
  }
  for (const warning of [...review.warnings, ...faults]) host.note(printable(warning));

  const { sent } = review;
  const sentences = [
    ...describeMarks(marked || []),
    sent && sentText(sent),
    notices && !sent && "The agent will be told of what you rejected with your next prompt.",
    drafts && `${count(drafts, "draft")} kept for later.`,
  ];
  // A host shows an empty result as an empty block.
  const fallback = host.session ? "Nothing was marked as reviewed." : "";
  const summary = sentences.filter(Boolean).join(" ") || fallback;
  const text = sent ? await resultOfSending(comments, host, { ...sent, summary }) : summary;
  return { status: faults.length > 0 ? "incomplete" : "ok", text };
}

function describeMarks(marked: ViewedChange[]): string[] {
  const files = marked.filter(({ file }) => isReviewable(file));
  const parts = files.filter(({ hunks }) => hunks);
  const whole = files.length - parts.length;
  const sentences = whole > 0 ? [`${count(whole, "file")} marked as reviewed.`] : [];
  if (parts.length === 0) return sentences;
  const viewed = parts.reduce((sum, { hunks = [] }) => sum + hunks.length, 0);
  const all = parts.reduce((sum, { file }) => sum + file.hunkCount, 0);
  const where = count(parts.length, whole > 0 ? "other file" : "file");
  return [...sentences, `${viewed} of ${all} hunks marked in ${where}; the rest will come back.`];
}
