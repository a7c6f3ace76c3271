import { type Delta, tally, undoing } from "../text/delta.ts";
import type { Outline } from "../text/edits.ts";
import type { Standing } from "./standing.ts";
import { MIN_COVER, OLD_LINES, WHOLE_EDIT } from "./thresholds.ts";

export interface OutlinedFile {
  ours: Outline;
  theirs: Outline;
}

/** Rules out nearly every past commit without looking at single edits. */
export function passesSieve(
  files: OutlinedFile[],
  { titledAsFix, partsMatter }: Standing,
): boolean {
  const size = tally(files.map(({ theirs }) => theirs.code)).total;
  // An outline says nothing about a commit that changes no code.
  if (size === 0) return titledAsFix;

  const undone = tally(files.map(({ ours, theirs }) => undoing(ours.code, theirs.code))).total;
  if (undone >= MIN_COVER * size) return true;
  if (undone === 0 || !partsMatter) return false;
  return undone >= WHOLE_EDIT.restored || areOldLinesBack(files, files.map(linesUndone));
}

export function linesUndone({ ours, theirs }: OutlinedFile): Delta {
  return undoing(ours.lines, theirs.lines);
}

export function areOldLinesBack(files: OutlinedFile[], undone: Delta[]): boolean {
  const removed = tally(files.map(({ theirs }) => theirs.lines)).lost;
  return tally(undone).gained >= Math.max(OLD_LINES.words, OLD_LINES.share * removed);
}
