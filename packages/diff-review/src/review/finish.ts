import type { Outcome } from "@pugi/host/contract/plugin";
import { explain } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import { printable } from "@pugi/toolkit/text/printable";
import { resultOfSending, sentText } from "../comments/outcome.ts";
import { prune } from "../comments/prune.ts";
import { isDraft } from "../comments/thread.ts";
import type { Review } from "./review.ts";

/** How the user closed the viewer. */
export interface CloseAction {
  marks: boolean;
  sends: boolean;
}

/** Marks and sends as the user asked. A failure of one step never costs the user another. */
export async function finish(review: Review, ending: CloseAction): Promise<Outcome> {
  const { project, comments, commentState, progress, host } = review;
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
    ending.marks &&
    (await attempt("No file was marked as reviewed.", () => progress.markReviewed()));
  if (ending.sends) await attempt("The comments were not sent.", () => review.send());
  const drafts = await attempt("Old threads were not removed.", async () => {
    const threads = await comments.threads();
    await prune(comments, threads);
    return threads.flatMap(({ notes }) => notes).filter(isDraft).length;
  });
  for (const { anchor, text } of commentState.unsavedNotes) {
    faults.push(
      `${commentState.fault} This comment on ${anchor.path}:${anchor.start} was not saved:\n${text}`,
    );
  }
  for (const warning of [...review.warnings, ...faults]) host.note(printable(warning));

  const { sent } = review;
  const sentences = [
    marked && `${count(marked, "file")} marked as reviewed.`,
    sent && sentText(sent),
    drafts && `${count(drafts, "draft")} kept for later.`,
  ];
  const summary = sentences.filter(Boolean).join(" ");
  const text = sent
    ? await resultOfSending(project, comments, host, { ...sent, summary })
    : summary;
  return { status: faults.length > 0 ? "incomplete" : "ok", text };
}
