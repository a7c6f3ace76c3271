/** Hashed features in ascending order, each as often as it occurs. */
export type Multiset = number[];

export function toMultiset(features: number[]): Multiset {
  return Array.from(new Int32Array(features).sort());
}

export function intersect(one: Multiset, other: Multiset): Multiset {
  const [small, large] = one.length < other.length ? [one, other] : [other, one];
  return small.filter(takeFrom(large));
}

export function subtract(multiset: Multiset, other: Multiset): Multiset {
  const isInOther = takeFrom(other);
  return multiset.filter((feature) => !isInOther(feature));
}

/** A test for features that come in ascending order. Each that it finds in the multiset is used up. */
function takeFrom(multiset: Multiset): (feature: number) => boolean {
  let next = 0;
  return (feature) => {
    let end = multiset.length;
    while (next < end) {
      const middle = (next + end) >>> 1;
      if ((multiset[middle] ?? feature) < feature) next = middle + 1;
      else end = middle;
    }
    if (multiset[next] !== feature) return false;
    next++;
    return true;
  };
}
