import type { FileDiff } from "../changes/file.ts";
import { gapsOf, linesOfGap, mayContinue } from "../helpers/diff/gaps.ts";
import type { Hunk, Line } from "../helpers/diff/lines.ts";
import { isFileMode } from "../helpers/git/modes.ts";
import { isBinaryPatch } from "../helpers/git/patch.ts";

/** Unchanged lines that are not shown, by their new numbers. */
export interface GapItem {
  kind: "gap";
  start: number;
  /** The first line after it. Unknown at the end of a file that has not been read. */
  end?: number;
  heading: string;
}

/** The hunks and the revealed lines as runs of lines, with the gaps between those. */
export function withContext(
  file: FileDiff,
  hunks: Hunk[],
  isRevealed: (number: number) => boolean,
): (Line[] | GapItem)[] {
  if (!hasContext(file)) return hunks.map((hunk) => hunk.lines);
  const text = file.text?.new;
  const parts: (Line[] | GapItem)[] = [];

  function addLine(line: Line): void {
    const last = parts.at(-1);
    if (Array.isArray(last)) last.push(line);
    else parts.push([line]);
  }

  function hideLine(number: number, heading: string): void {
    const last = parts.at(-1);
    if (last && !Array.isArray(last)) last.end = number + 1;
    else parts.push({ kind: "gap", start: number, end: number + 1, heading });
  }

  for (const [index, gap] of gapsOf(hunks).entries()) {
    const { heading = "", length } = gap;
    const start = gap.start.new;
    const hunk = hunks[index];
    if (text) {
      for (const line of linesOfGap(gap, "new", text)) {
        if (isRevealed(line.new)) addLine(line);
        else hideLine(line.new, heading);
      }
    } else if (hunk ? length > 0 : mayContinue(file.hunks)) {
      parts.push({ kind: "gap", start, end: hunk?.start.new, heading });
    }
    for (const line of hunk?.lines ?? []) addLine(line);
  }
  return parts;
}

function hasContext({ entry, text }: FileDiff): boolean {
  const isFileOnBothSides = isFileMode(entry.oldMode) && isFileMode(entry.newMode);
  if (entry.status === "unchanged") return text !== undefined;
  return isFileOnBothSides && entry.patch !== "" && !isBinaryPatch(entry.patch);
}
