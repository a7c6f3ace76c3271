// Generated copy of packages/helpers/src/snapshot/sorted.ts. Edit that file and run `pnpm sync`.
/** The first value of a sorted list that is not less than `least`. */
export function firstFrom<Value extends number | string>(
  sorted: Value[],
  least: Value,
): Value | undefined {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? least) < least) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}
