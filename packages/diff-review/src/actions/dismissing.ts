import { UserError } from "@pugi/toolkit/errors";
import { newNote } from "../comments/thread.ts";
import type { Finding, ShownThread } from "../findings/finding.ts";
import type { Review } from "../review/review.ts";
import type { Viewer } from "../viewer/viewer.ts";

/** The gate's word for a change that brings back a bug which was fixed. */
const REGRESSED = "REGRESSED";

/** Asks for the reason to dismiss an open finding, or reopens one that was dismissed. */
export function toggleDismissed(
  viewer: Viewer,
  thread: ShownThread,
  finding: Finding,
): Promise<void> | void {
  const { review } = viewer;
  if (finding.state === "dismissed") return reopen(review, thread.id);

  async function dismiss(reason: string): Promise<void> {
    if (finding.dismiss) {
      await finding.dismiss(reason);
    } else {
      review.commentState.saveFinding(thread);
      review.commentState.save(newNote(thread, "resolution", reason));
    }
    viewer.undoSteps.push({ id: thread.id, undo: () => reopen(review, thread.id) });
    await review.show(review.scope);
    viewer.say("Dismissed; u reopens it.");
  }

  viewer.ask("Dismiss because: ", (typed) => {
    const reason = typed.trim();
    if (reason === "") return viewer.say("A dismissal needs a reason, so nothing was dismissed.");
    if (finding.severity !== REGRESSED) return dismiss(reason);
    return viewer.ask("This brings back a bug that was fixed. Type yes to dismiss it: ", (answer) =>
      answer.trim().toLowerCase() === "yes"
        ? dismiss(reason)
        : viewer.say("Nothing was dismissed."),
    );
  });
}

async function reopen(review: Review, id: string): Promise<void> {
  const { finding, notes = [] } = review.commentState.allThreads.find((one) => one.id === id) ?? {};
  const last = notes.at(-1);
  if (finding?.state !== "dismissed") return;
  if (finding.dismiss) await finding.dismiss(undefined);
  else if (last?.kind === "resolution") review.commentState.unsave(last);
  else throw new UserError("The report itself suppresses this.", `Change that in ${finding.tool}.`);
  await review.show(review.scope);
}
