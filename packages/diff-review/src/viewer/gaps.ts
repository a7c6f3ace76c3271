import type { FileDiff } from "../changes/file.ts";
import { CONTEXT_LINES } from "../changes/read.ts";
import { type Hunk, isChanged, type Line } from "../helpers/diff/lines.ts";
import { isFileMode } from "../helpers/git/modes.ts";
import { isBinaryPatch } from "../helpers/git/patch.ts";

/** Unchanged lines that are not shown, by their new numbers. */
export interface Gap {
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
): (Line[] | Gap)[] {
  if (!hasContext(file)) return hunks.map((hunk) => hunk.lines);
  const text = file.text?.new;
  const parts: (Line[] | Gap)[] = [];
  let next = { old: 1, new: 1 };

  function addLine(line: Line): void {
    const last = parts.at(-1);
    if (Array.isArray(last)) last.push(line);
    else parts.push([line]);
  }

  function addUnchanged(end: number, heading: string): void {
    if (!text && end > next.new) parts.push({ kind: "gap", start: next.new, end, heading });
    for (let number = next.new; text && number < end; number++) {
      const last = parts.at(-1);
      if (isRevealed(number)) {
        addLine({ text: text[number - 1] ?? "", old: number + next.old - next.new, new: number });
      } else if (last && !Array.isArray(last)) {
        last.end = number + 1;
      } else {
        parts.push({ kind: "gap", start: number, end: number + 1, heading });
      }
    }
  }

  for (const hunk of hunks) {
    addUnchanged(hunk.start.new, hunk.heading);
    for (const line of hunk.lines) addLine(line);
    next = hunk.end;
  }
  if (text) addUnchanged(text.length + 1, "");
  else if (mayGoOn(file.hunks.at(-1))) parts.push({ kind: "gap", start: next.new, heading: "" });
  return parts;
}

function hasContext({ entry }: FileDiff): boolean {
  const isFileOnBothSides = isFileMode(entry.oldMode) && isFileMode(entry.newMode);
  if (entry.status === "unchanged") return true;
  return isFileOnBothSides && entry.patch !== "" && !isBinaryPatch(entry.patch);
}

/** A hunk with less than the full context after it has reached the end of the file. */
function mayGoOn(last: Hunk | undefined): boolean {
  return !last?.lines.slice(-CONTEXT_LINES).some(isChanged);
}
