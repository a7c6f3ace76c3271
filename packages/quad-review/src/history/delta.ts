/**
 * What a change does to a bag of features: for each feature's hash, how many more there are after
 * it than before. A feature that is as common as it was is absent.
 */
export type Delta = Map<number, number>;

export interface Size {
  lost: number;
  gained: number;
  total: number;
}

export function difference(before: number[], after: number[]): Delta {
  const delta: Delta = new Map();
  for (const feature of before) count(delta, feature, -1);
  for (const feature of after) count(delta, feature, 1);
  return delta;
}

/** The net effect, in which whatever one delta loses and another gains has cancelled out. */
export function sum(deltas: Delta[]): Delta {
  const total: Delta = new Map();
  for (const delta of deltas) addTo(total, delta);
  return total;
}

export function addTo(total: Delta, delta: Delta): void {
  for (const [feature, times] of delta) count(total, feature, times);
}

/** The part of `delta` that undoes `other`: it loses what that gained, and gains what that lost. */
export function undoing(delta: Delta, other: Delta): Delta {
  const part: Delta = new Map();
  for (const feature of (delta.size < other.size ? delta : other).keys()) {
    const ours = delta.get(feature) ?? 0;
    const theirs = other.get(feature) ?? 0;
    if (ours * theirs < 0) part.set(feature, Math.abs(ours) < Math.abs(theirs) ? ours : -theirs);
  }
  return part;
}

/** The part of `delta` that `other` does too. */
export function common(delta: Delta, other: Delta): Delta {
  return undoing(other, new Map([...delta].map(([feature, times]) => [feature, -times])));
}

export function sizeOf(...deltas: Delta[]): Size {
  const size = { lost: 0, gained: 0, total: 0 };
  for (const delta of deltas) {
    for (const times of delta.values()) size[times < 0 ? "lost" : "gained"] += Math.abs(times);
  }
  size.total = size.lost + size.gained;
  return size;
}

function count(delta: Delta, feature: number, times: number): void {
  const now = (delta.get(feature) ?? 0) + times;
  if (now === 0) delta.delete(feature);
  else delta.set(feature, now);
}
