import { addTo, type Delta, type Size, sizeOf, sum, undoing } from "./delta.ts";
import type { Edit, Patch, View } from "./edits.ts";

/** A file that both the change and a past commit edit. */
export interface SharedFile {
  path: string;
  ours: Patch;
  theirs: Patch;
}

/** How far the change mirrors a past commit. Sizes count features of one view. */
export interface Match {
  /** The part of our edits that undoes theirs. What it gains is what the past commit removed. */
  undoing: Delta;
  undone: Size;
  /** All that our mirroring edits do. */
  ours: Size;
  /** All that the past commit did to these files. */
  theirs: Size;
  /** The share of the past commit that is undone. */
  cover: number;
  /** The share of our mirroring edits that does nothing else. It tells undoing from rewriting. */
  purity: number;
}

/** An edit mirrors a past commit when it undoes it with this share of the smaller of the two. */
const MIN_SHARE = 0.3;

export function match(files: SharedFile[], view: View): Match {
  const sides = files.map((file) => ({
    ours: sum(mirroringEdits(file, view).map((edit) => edit.delta(view))),
    theirs: file.theirs.delta(view),
  }));
  const parts = sides.map((side) => undoing(side.ours, side.theirs));
  const undone = sizeOf(...parts);
  const ours = sizeOf(...sides.map((side) => side.ours));
  const theirs = sizeOf(...sides.map((side) => side.theirs));
  return {
    undoing: sum(parts),
    undone,
    ours,
    theirs,
    cover: undone.total && undone.total / theirs.total,
    purity: undone.total && undone.total / ours.total,
  };
}

/**
 * The purest edits are taken first, and each uses up what it undoes. So an unrelated edit with a
 * few of the same tokens is not drawn in, however large the change is.
 */
function mirroringEdits({ ours, theirs }: SharedFile, view: View): Edit[] {
  const target = theirs.delta(view);
  const candidates = ours.edits.flatMap((edit) => {
    const mirrored = undoing(edit.delta(view), target);
    if (mirrored.size === 0) return [];
    const size = sizeOf(edit.delta(view)).total;
    return [{ edit, size, purity: sizeOf(mirrored).total / size }];
  });
  if (candidates.length === 0) return [];

  const theirSize = sizeOf(target).total;
  const left = new Map(target);
  const chosen: Edit[] = [];
  for (const { edit, size } of candidates.toSorted((a, b) => b.purity - a.purity)) {
    const part = undoing(edit.delta(view), left);
    if (sizeOf(part).total < MIN_SHARE * Math.min(size, theirSize)) continue;
    addTo(left, part);
    chosen.push(edit);
  }
  return chosen;
}
