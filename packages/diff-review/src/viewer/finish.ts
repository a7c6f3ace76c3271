import type { Outcome } from "@pugi/host/contract/plugin";
import { explain } from "@pugi/host/errors";
import { count } from "@pugi/host/text/count";
import { printable } from "@pugi/host/text/printable";
import { outcomeOfSending, sentText } from "../comments/outcome.ts";
import type { Review } from "./review.ts";
import type { Ending } from "./viewer.ts";

/** Marks and sends as the user asked. A failure of one step never costs the user another. */
export async function finish(review: Review, ending: Ending): Promise<Outcome> {
  const { workspace, notebook, board, progress, host } = review;
  const faults: string[] = [];
  async function attempt(what: string, step: () => Promise<number>): Promise<number> {
    try {
      return await step();
    } catch (error) {
      faults.push(`${what} ${explain(error)}`);
      return 0;
    }
  }

  const marked = ending.marks
    ? await attempt("No file was marked as reviewed.", () => progress.markReviewed())
    : 0;
  if (ending.sends) await attempt("The comments were not sent.", () => review.send());
  for (const { anchor, text } of board.unsavedNotes) {
    faults.push(
      `${board.fault} This comment on ${anchor.path}:${anchor.start} was not saved:\n${text}`,
    );
  }
  for (const warning of [...review.warnings, ...faults]) host.note(printable(warning));

  const drafts = (await notebook.notes()).filter((note) => note.state === "draft").length;
  const sentences = [
    marked > 0 && `${count(marked, "file")} marked as reviewed.`,
    review.sentCount > 0 && sentText(review.sentCount, workspace, host),
    drafts > 0 && `${count(drafts, "draft")} kept for later.`,
  ];
  const summary = sentences.filter(Boolean).join(" ");
  const { text } =
    review.sentCount > 0
      ? await outcomeOfSending(workspace, notebook, host, summary)
      : { text: summary };
  return { status: faults.length > 0 ? "incomplete" : "ok", text };
}
