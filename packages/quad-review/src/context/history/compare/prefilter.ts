import { type Delta, sizesOf, undoing } from "../text/delta.ts";
import type { PatchSummary } from "../text/edits.ts";
import type { CommitFacts } from "./commit-facts.ts";
import { MIN_COVERAGE, OLD_LINES, WHOLE_EDIT } from "./thresholds.ts";

export interface SummarisedFile {
  ours: PatchSummary;
  theirs: PatchSummary;
}

/** Rules out nearly every past commit without looking at single edits. */
export function passesPrefilter(
  files: SummarisedFile[],
  { mayBeFix, partsMatter }: CommitFacts,
): boolean {
  const size = sizesOf(files.map(({ theirs }) => theirs.code)).total;
  // A summary says nothing about a commit that changes no code.
  if (size === 0) return mayBeFix;

  const undone = sizesOf(files.map(({ ours, theirs }) => undoing(ours.code, theirs.code))).total;
  if (undone >= MIN_COVERAGE * size) return true;
  if (undone === 0 || !partsMatter) return false;
  return undone >= WHOLE_EDIT.restored || areOldLinesBack(files, files.map(linesUndone));
}

export function linesUndone({ ours, theirs }: SummarisedFile): Delta {
  return undoing(ours.lines, theirs.lines);
}

export function areOldLinesBack(files: SummarisedFile[], undone: Delta[]): boolean {
  const removed = sizesOf(files.map(({ theirs }) => theirs.lines)).lost;
  return sizesOf(undone).gained >= Math.max(OLD_LINES.words, OLD_LINES.share * removed);
}
