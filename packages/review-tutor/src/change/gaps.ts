import type { Hunk } from "../helpers/git/patch.ts";

/** The unchanged lines before a hunk, or after the last one. */
export interface Gap {
  oldStart: number;
  newStart: number;
  /** Infinite after the last hunk, as a diff does not say where its file ends. */
  length: number;
}

/** One for each hunk and one more, empty ones included. */
export function gapsOf(hunks: Hunk[]): Gap[] {
  return [undefined, ...hunks].map((before, index) => {
    const oldStart = before ? before.oldStart + before.oldLines : 1;
    const newStart = before ? before.newStart + before.newLines : 1;
    return { oldStart, newStart, length: (hunks[index]?.oldStart ?? Infinity) - oldStart };
  });
}

/** The hunks, with the lines of a gap as one more. */
export function withGapShown(hunks: Hunk[], gap: Gap, oldLines: string[]): Hunk[] {
  const { oldStart, newStart, length } = gap;
  const lines = oldLines.slice(oldStart - 1, oldStart - 1 + length).map((line) => ` ${line}`);
  if (lines.length === 0) return hunks;
  const shown = { oldStart, newStart, oldLines: lines.length, newLines: lines.length, lines };
  const after = hunks.findIndex((hunk) => hunk.oldStart > oldStart);
  return hunks.toSpliced(after < 0 ? hunks.length : after, 0, shown);
}
