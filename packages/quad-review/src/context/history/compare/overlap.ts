import { type Delta, sizeOf, sum, type Sizes, sizesOf, undoing } from "../text/delta.ts";
import type { Patch, View } from "../text/edits.ts";
import { subtract } from "../text/multiset.ts";

/** A file that both the change and a past commit edit. */
export interface SharedFile {
  path: string;
  ours: Patch;
  theirs: Patch;
}

/** How far the change mirrors a past commit, counted in the features of one view. */
export interface Overlap {
  view: View;
  /** The part of our edits that undoes theirs. What it gains is what the past commit removed. */
  undoing: Delta;
  undone: Sizes;
  /** All that our mirroring edits do. */
  ours: Sizes;
  /** All that the past commit did to these files. */
  theirs: Sizes;
  /** The share of the past commit that is undone. */
  coverage: number;
  /** The share of our mirroring edits that does nothing else. It tells undoing from rewriting. */
  purity: number;
}

/** An edit mirrors a past commit when it undoes it with this share of the smaller of the two. */
const MIN_SHARE = 0.3;

export function overlap(files: SharedFile[], view: View): Overlap {
  const sides = files.map(({ ours, theirs }) => ({
    ours: mirroringPart(ours, theirs.delta(view), view),
    theirs: theirs.delta(view),
  }));
  const parts = sides.map((side) => undoing(side.ours, side.theirs));
  const undone = sizesOf(parts);
  const ours = sizesOf(sides.map((side) => side.ours));
  const theirs = sizesOf(sides.map((side) => side.theirs));
  const [coverage, purity] = [share(undone, theirs), share(undone, ours)];
  return { view, undoing: sum(parts), undone, ours, theirs, coverage, purity };
}

/**
 * The net effect of those of our edits that mirror `theirs`. The purest are taken first, and each
 * uses up what it undoes, so an unrelated edit with a few of the same tokens is not drawn in.
 */
function mirroringPart(ours: Patch, theirs: Delta, view: View): Delta {
  const purityOf = (delta: Delta) => sizeOf(undoing(delta, theirs)) / sizeOf(delta);
  if (purityOf(ours.delta(view)) === 1) return ours.delta(view);

  // Git may cut one reversal into other blocks than it did the commit, and only their sum is pure.
  const candidates = ours.groups
    .flatMap((group) => {
      const net = group.delta(view);
      return purityOf(net) === 1 ? [net] : group.edits.map((edit) => edit.delta(view));
    })
    .map((edit) => ({ edit, purity: purityOf(edit) }))
    .filter(({ purity }) => purity > 0)
    .toSorted((a, b) => b.purity - a.purity);
  const chosen: Delta[] = [];
  let left = theirs;
  for (const { edit } of candidates) {
    const part = undoing(edit, left);
    if (sizeOf(part) < MIN_SHARE * Math.min(sizeOf(edit), sizeOf(theirs))) continue;
    left = { lost: subtract(left.lost, part.gained), gained: subtract(left.gained, part.lost) };
    chosen.push(edit);
  }
  return sum(chosen);
}

function share(part: Sizes, whole: Sizes): number {
  return whole.total === 0 ? 0 : part.total / whole.total;
}
