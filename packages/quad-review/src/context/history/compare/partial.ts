// The ways in which a fix can be undone in part. Each is worth a hint and no more.

import { common, sizeOf, sizesOf, undoing } from "../text/delta.ts";
import type { Patch } from "../text/edits.ts";
import type { Overlap, SharedFile } from "./overlap.ts";
import { areOldLinesBack, linesUndone } from "./prefilter.ts";
import { EXACT, NEAR, NEAR_DELETION, UNREPLACED, WHOLE_EDIT } from "./thresholds.ts";

export function undoesPart(files: SharedFile[], code: Overlap): boolean {
  return isNear(code) || isTakenUnreplaced(files, code) || undoesWholeEdit(files, code);
}

function isNear({ coverage, purity, undone }: Overlap): boolean {
  const least = undone.gained >= NEAR.restored * undone.total ? NEAR : NEAR_DELETION;
  return coverage >= least.coverage && purity >= least.purity && undone.total >= NEAR.size;
}

/** Where a change takes much of a fix and writes next to nothing, nothing can be doing its job. */
function isTakenUnreplaced(files: SharedFile[], { coverage, purity, undone }: Overlap): boolean {
  if (purity < UNREPLACED.purity || coverage * purity < UNREPLACED.agreement) return false;
  const newCode = sizesOf(files.map(({ ours }) => ours.code)).gained - undone.gained;
  return undone.total >= UNREPLACED.size && newCode <= UNREPLACED.newCode * undone.total;
}

function undoesWholeEdit(files: SharedFile[], code: Overlap): boolean {
  if (code.purity < EXACT.purity) return false;
  const theirEdits = files.flatMap(({ theirs }) => theirs.edits.map((edit) => edit.delta("code")));
  return theirEdits.some((edit) => {
    const undone = undoing(code.undoing, edit);
    const least = undone.gained.length > 0 ? WHOLE_EDIT.restored : WHOLE_EDIT.deleted;
    return sizeOf(undone) >= Math.max(least, EXACT.coverage * sizeOf(edit));
  });
}

/** The very lines that a fix replaced are back, whatever has been made of its own since. */
export function restoresOldLines(files: SharedFile[], change: Patch): boolean {
  // Adding boilerplate that a fix once rewrote, while taking nothing away, leaves the fix standing.
  const onlyAdds = sizesOf(files.map(({ ours }) => ours.code)).lost === 0;
  if (onlyAdds && sizesOf(files.map(({ theirs }) => theirs.code)).gained > 0) return false;

  const undone = files.map(linesUndone);
  if (!areOldLinesBack(files, undone)) return false;
  const notMoved = undone.map((part) => common(part, change.lines));
  return areOldLinesBack(files, notMoved);
}
