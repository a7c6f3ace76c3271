import type { FileDiff } from "../changes/file.ts";
import type { Note } from "../comments/note.ts";
import { isChanged, type Line } from "../helpers/diff/lines.ts";
import { reject, undoRejection } from "../reject/rejection.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { selectedCode } from "./commenting.ts";

/** On a header or in the file list the whole file, else the selection or the cursor's hunk. */
export async function rejectAtCursor(viewer: Viewer): Promise<void> {
  const { file, item, review } = viewer;
  if (!file) return viewer.say("There is nothing to reject.");
  if (!review.source.isLive) {
    return viewer.say("This scope does not show the working files. Reject in one that does.");
  }
  const isWholeFile = viewer.isInList || (item?.kind === "header" && !viewer.selectionStart);
  const lines = isWholeFile ? undefined : chosenLines(viewer, file);
  if (lines?.length === 0) return viewer.say("Move to a changed line, or to a file's header.");

  viewer.selectionStart = undefined;
  const note = await reject(review.comments, file, lines);
  viewer.undoSteps.push({ id: note.id, undo: () => restore(viewer, note) });
  await review.show(review.scope);
  viewer.say(`Rejected ${note.title}; u undoes that.`);
}

/** On a rejection that one, also from an earlier review. Anywhere else the latest step. */
export async function undo(viewer: Viewer): Promise<void> {
  const { item, undoSteps } = viewer;
  const notes = item?.kind === "card" ? item.thread.notes : [];
  const rejection = notes.find(({ kind }) => kind === "rejection");
  if (rejection) return restore(viewer, rejection);
  const step = undoSteps.at(-1);
  if (!step) return viewer.say("There is nothing to undo. T lists earlier rejections.");
  // A step that fails stays the latest, so that one more `u` does not undo something else.
  await step.undo();
  viewer.undoSteps = viewer.undoSteps.filter((other) => other !== step);
}

async function restore(viewer: Viewer, rejection: Note): Promise<void> {
  const { review } = viewer;
  await undoRejection(review.comments, rejection);
  viewer.undoSteps = viewer.undoSteps.filter(({ id }) => id !== rejection.id);
  await review.show(review.scope);
  viewer.say("The change is back.");
}

/** By their numbers, since the rows hold copies of the lines where white space is ignored. */
function chosenLines(viewer: Viewer, file: FileDiff): Line[] {
  const shown = selectedCode(viewer).flatMap((item) => [item.old?.line, item.new?.line]);
  const old = new Set(shown.flatMap((line) => line?.old ?? []));
  const current = new Set(shown.flatMap((line) => line?.new ?? []));
  const isChosen = (line: Line): boolean => old.has(line.old ?? 0) || current.has(line.new ?? 0);
  const lines = viewer.selectionStart
    ? file.lines.filter(isChosen)
    : (file.hunks.find((hunk) => hunk.lines.some(isChosen))?.lines ?? []);
  return lines.filter(isChanged);
}
