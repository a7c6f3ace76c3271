import type { Side } from "../helpers/diff/lines.ts";
import { type Hunk, ordered } from "./lines.ts";

/** The unchanged lines before a hunk, or after the last one. */
export interface Gap {
  start: Record<Side, number>;
  /** Infinite after the last hunk, as a diff does not say where its file ends. */
  length: number;
  /** The function or section that the next hunk is in. */
  heading?: string;
}

/** One for each hunk and one more, empty ones included. */
export function gapsOf(hunks: Hunk[]): Gap[] {
  return [undefined, ...hunks].map((before, index) => {
    const start = before?.end ?? { old: 1, new: 1 };
    const after = hunks[index];
    return { start, length: (after?.start.old ?? Infinity) - start.old, heading: after?.heading };
  });
}

/** The hunks, with the lines of a gap as one more. */
export function withGapShown(hunks: Hunk[], { start, length }: Gap, oldLines: string[]): Hunk[] {
  const lines = oldLines
    .slice(start.old - 1, start.old - 1 + length)
    .map((text, index) => ({ text, old: start.old + index, new: start.new + index }));
  if (lines.length === 0) return hunks;
  const end = { old: start.old + lines.length, new: start.new + lines.length };
  const after = hunks.findIndex((hunk) => hunk.start.old > start.old);
  return hunks.toSpliced(
    after < 0 ? hunks.length : after,
    0,
    ordered({ lines, heading: "", start, end }),
  );
}
