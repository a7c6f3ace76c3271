import { squeeze } from "@pugi/toolkit/text/format";
import { diffArrays } from "diff";
import type { Hunk, Line, Side } from "../helpers/diff/lines.ts";

/** Beyond this many differing lines a hunk is a rewrite, and is left as git gave it. */
const MAX_EDITS = 500;

/** The hunk with each line that differs only in white space turned into an unchanged one. */
export function ignoreWhiteSpace(hunk: Hunk): Hunk {
  const sideOf = (side: Side): Line[] => hunk.lines.filter((line) => line[side] !== undefined);
  const [old, current] = [sideOf("old"), sideOf("new")];
  const runs = diffArrays(old.map(squeezed), current.map(squeezed), { maxEditLength: MAX_EDITS });
  if (!runs) return hunk;

  const next = { ...hunk.start };
  const lines = runs.flatMap(({ added, removed, count }) =>
    Array.from({ length: count }, (): Line => {
      const source = removed ? old[next.old - hunk.start.old] : current[next.new - hunk.start.new];
      return {
        text: "",
        ...source,
        old: added ? undefined : next.old++,
        new: removed ? undefined : next.new++,
      };
    }),
  );
  return { ...hunk, lines };
}

function squeezed(line: Line): string {
  return squeeze(line.text);
}
