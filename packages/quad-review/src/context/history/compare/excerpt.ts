import { squeeze } from "@pugi/toolkit/text/format";
import { type Block } from "../text/blocks.ts";
import { type Delta, sizeOf, undoing } from "../text/delta.ts";
import type { Edit, View } from "../text/edits.ts";
import type { SharedFile } from "./overlap.ts";

export interface Excerpt {
  /** Where the diff undoes the past commit, on its new side. */
  file: string;
  line: number;
  /** The past commit's hunk and ours, as lines that start with `+` or `-`. */
  theirs: string[];
  ours: string[];
}

const MAX_LINES_PER_SIGN = 12;

/** The pair of hunks that shows a reversal best, with long ones cut to where they mirror. */
export function excerpt(files: SharedFile[], view: View): Excerpt {
  const { file, edit } = best(
    files.flatMap((shared) => shared.ours.edits.map((one) => ({ file: shared, edit: one }))),
    (one) => mirrored(one.edit, one.file.theirs.delta(view), view),
  );
  const ours = edit.block;
  const theirs = best(file.theirs.edits, (one) => mirrored(one, edit.delta(view), view)).block;
  return {
    file: file.path,
    line: Math.max(1, ours.line + focus(ours.added, theirs.removed)),
    theirs: diffLines(theirs, ours),
    ours: diffLines(ours, theirs),
  };
}

function mirrored(edit: Edit, other: Delta, view: View): number {
  return sizeOf(undoing(edit.delta(view), other));
}

function best<Item>(items: Item[], score: (item: Item) => number): Item {
  const scored = items.map((item) => ({ item, points: score(item) }));
  return scored.reduce((leader, next) => (next.points > leader.points ? next : leader)).item;
}

function diffLines(block: Block, mirror: Block): string[] {
  return [...signed("-", block.removed, mirror.added), ...signed("+", block.added, mirror.removed)];
}

function signed(sign: string, lines: string[], counterparts: string[]): string[] {
  const start = focus(lines, counterparts);
  const shown = lines.slice(start, start + MAX_LINES_PER_SIGN);
  return shown.map((text) => sign + text.trimEnd());
}

/** Where to start showing lines that do not all fit: at the first that the other side has too. */
function focus(lines: string[], counterparts: string[]): number {
  if (lines.length <= MAX_LINES_PER_SIGN) return 0;
  const wanted = new Set(counterparts.map(squeeze).filter((text) => /\w/.test(text)));
  return Math.max(
    0,
    lines.findIndex((text) => wanted.has(squeeze(text))),
  );
}
