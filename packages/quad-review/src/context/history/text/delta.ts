import { type Multiset, intersect, subtract, toMultiset } from "./multiset.ts";

/** What a change does to the features of a text. One that is as common as it was is in neither. */
export interface Delta {
  lost: Multiset;
  gained: Multiset;
}

export function difference(before: number[], after: number[]): Delta {
  const [old, now] = [toMultiset(before), toMultiset(after)];
  return { lost: subtract(old, now), gained: subtract(now, old) };
}

/** The net effect, in which whatever one delta loses and another gains has cancelled out. */
export function sum(deltas: Delta[]): Delta {
  if (deltas.length === 1 && deltas[0]) return deltas[0];
  return difference(
    deltas.flatMap(({ lost }) => lost),
    deltas.flatMap(({ gained }) => gained),
  );
}

/** What both deltas do. */
export function common(one: Delta, other: Delta): Delta {
  return { lost: intersect(one.lost, other.lost), gained: intersect(one.gained, other.gained) };
}

/** The part of `delta` that undoes `other`: it loses what that gained, and gains what that lost. */
export function undoing(delta: Delta, other: Delta): Delta {
  return common(delta, { lost: other.gained, gained: other.lost });
}

export function sizeOf({ lost, gained }: Delta): number {
  return lost.length + gained.length;
}

/** The sizes of several deltas added up, with nothing cancelled. */
export function sizesOf(deltas: Delta[]): Sizes {
  const lost = deltas.reduce((total, delta) => total + delta.lost.length, 0);
  const gained = deltas.reduce((total, delta) => total + delta.gained.length, 0);
  return { lost, gained, total: lost + gained };
}

export interface Sizes {
  lost: number;
  gained: number;
  total: number;
}
