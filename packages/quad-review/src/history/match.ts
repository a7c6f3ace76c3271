import { type Delta, sizeOf, sum, type Tally, tally, undoing } from "./delta.ts";
import type { Patch, View } from "./edits.ts";

/** A file that both the change and a past commit edit. */
export interface SharedFile {
  path: string;
  ours: Patch;
  theirs: Patch;
}

/** How far the change mirrors a past commit, counted in the features of one view. */
export interface Match {
  view: View;
  /** The part of our edits that undoes theirs. What it gains is what the past commit removed. */
  undoing: Delta;
  undone: Tally;
  /** All that our mirroring edits do. */
  ours: Tally;
  /** All that the past commit did to these files. */
  theirs: Tally;
  /** The share of the past commit that is undone. */
  cover: number;
  /** The share of our mirroring edits that does nothing else. It tells undoing from rewriting. */
  purity: number;
}

/** An edit mirrors a past commit when it undoes it with this share of the smaller of the two. */
const MIN_SHARE = 0.3;

export function match(files: SharedFile[], view: View): Match {
  const sides = files.map((file) => {
    const theirs = file.theirs.delta(view);
    const edits = file.ours.edits.map((edit) => edit.delta(view));
    return { ours: sum(mirroring(edits, theirs)), theirs };
  });
  const parts = sides.map((side) => undoing(side.ours, side.theirs));
  const undone = tally(parts);
  const ours = tally(sides.map((side) => side.ours));
  const theirs = tally(sides.map((side) => side.theirs));
  const [cover, purity] = [share(undone, theirs), share(undone, ours)];
  return { view, undoing: sum(parts), undone, ours, theirs, cover, purity };
}

/**
 * The purest edits are taken first, and each uses up what it undoes. So an unrelated edit with a
 * few of the same tokens is not drawn in, however large the change is.
 */
function mirroring(edits: Delta[], theirs: Delta): Delta[] {
  const candidates = edits
    .map((edit) => ({ edit, purity: sizeOf(undoing(edit, theirs)) / sizeOf(edit) }))
    .filter(({ purity }) => purity > 0)
    .toSorted((a, b) => b.purity - a.purity);

  const chosen: Delta[] = [];
  let left = theirs;
  for (const { edit } of candidates) {
    const part = undoing(edit, left);
    if (sizeOf(part) < MIN_SHARE * Math.min(sizeOf(edit), sizeOf(theirs))) continue;
    left = sum([left, part]);
    chosen.push(edit);
  }
  return chosen;
}

function share(part: Tally, whole: Tally): number {
  return whole.total === 0 ? 0 : part.total / whole.total;
}
