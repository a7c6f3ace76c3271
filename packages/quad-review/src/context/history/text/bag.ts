/** Hashed features in ascending order, each as often as it occurs. */
export type Bag = number[];

export function toBag(features: number[]): Bag {
  // A typed array sorts natively, and copying it by index is thrice as fast as spreading it.
  const sorted = new Int32Array(features).sort();
  return features.map((_, index) => sorted[index] ?? 0);
}

export function intersect(one: Bag, other: Bag): Bag {
  const [small, large] = one.length < other.length ? [one, other] : [other, one];
  return small.filter(takeFrom(large));
}

export function subtract(bag: Bag, other: Bag): Bag {
  const isInOther = takeFrom(other);
  return bag.filter((feature) => !isInOther(feature));
}

/** A test for features that come in ascending order. Each that it finds in the bag is used up. */
function takeFrom(bag: Bag): (feature: number) => boolean {
  let next = 0;
  return (feature) => {
    let end = bag.length;
    while (next < end) {
      const middle = (next + end) >>> 1;
      if ((bag[middle] ?? feature) < feature) next = middle + 1;
      else end = middle;
    }
    if (bag[next] !== feature) return false;
    next++;
    return true;
  };
}
