// Generated copy of packages/helpers/src/snapshot/sorted.ts. Edit that file and run `pnpm sync`.
/** Where the first value that is not less than `least` is, or would be, in a sorted list. */
export function firstIndexFrom<Value extends number | string>(
  sorted: Value[],
  least: Value,
): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? least) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function firstFrom<Value extends number | string>(
  sorted: Value[],
  least: Value,
): Value | undefined {
  return sorted[firstIndexFrom(sorted, least)];
}
