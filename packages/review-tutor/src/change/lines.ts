import type { Hunk } from "../helpers/git/patch.ts";
import type { ChangedFile } from "./input.ts";

export type Side = "old" | "new";

export interface Line {
  sign: " " | "+" | "-";
  text: string;
  old?: number;
  new?: number;
  /** Rises from each line to the next, and stays the same when hidden lines are shown. */
  order: number;
  lacksNewline?: boolean;
}

export interface Totals {
  added: number;
  removed: number;
}

export function numberLines(hunk: Hunk): Line[] {
  const lines: Line[] = [];
  let { oldStart: oldNumber, newStart: newNumber } = hunk;
  for (const raw of hunk.lines) {
    const sign = raw.charAt(0);
    const shared = { text: raw.slice(1), order: oldNumber + newNumber };
    const previous = lines.at(-1);
    if (sign === "+") lines.push({ sign, ...shared, new: newNumber++ });
    else if (sign === "-") lines.push({ sign, ...shared, old: oldNumber++ });
    else if (sign !== "\\") {
      lines.push({ sign: " ", ...shared, old: oldNumber++, new: newNumber++ });
    } else if (previous) previous.lacksNewline = true;
  }
  return lines;
}

export function linesOf(file: ChangedFile): Line[] {
  return file.hunks.flatMap(numberLines);
}

export function totalsOf(files: ChangedFile[]): Totals {
  const totals = { added: 0, removed: 0 };
  for (const hunk of files.flatMap((file) => file.hunks)) {
    for (const line of hunk.lines) {
      if (line[0] === "+") totals.added++;
      else if (line[0] === "-") totals.removed++;
    }
  }
  return totals;
}
