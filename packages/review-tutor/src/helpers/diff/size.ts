// Generated copy of packages/helpers/src/diff/size.ts. Edit that file and run `pnpm sync`.
export interface Size {
  added: number;
  removed: number;
  unchanged: number;
  hunks: number;
}

/** Counts a patch's lines without taking it apart, which only the files on screen are worth. */
export function measure(patch: string): Size {
  const size = { added: 0, removed: 0, unchanged: 0, hunks: 0 };
  let isInHunk = false;
  for (let end = patch.indexOf("\n"); end >= 0; end = patch.indexOf("\n", end + 1)) {
    const first = patch[end + 1];
    // A file that became a link has a second header, which starts with `diff`.
    if (first === "@" || first === "d") isInHunk = first === "@";
    if (!isInHunk) continue;
    if (first === "+") size.added++;
    else if (first === "-") size.removed++;
    else if (first === " ") size.unchanged++;
    else if (first === "@") size.hunks++;
  }
  return size;
}
