// Moving through the diff by keyboard.

import type { OrderedLine } from "../../change/lines.ts";
import { LIMITS } from "../../config/limits.ts";
import { gapsOf } from "../../helpers/diff/gaps.ts";
import { runAndReport } from "./notice.ts";
import {
  currentPath,
  filteredFiles,
  isFolded,
  isShownWhole,
  showGap,
  shownFile,
  shownLines,
  showWhole,
} from "./reading.ts";
import { reveal } from "./reveal.ts";
import { jumpTo, jumpToFile, select, selectedLines, selection } from "./selection.ts";
import { fileIndexes, findings } from "./session.ts";

export type Direction = 1 | -1;

type LineTest = (line: OrderedLine, previous: OrderedLine | undefined) => boolean;

const anyLine: LineTest = () => true;
const startsChange: LineTest = (line, previous) => {
  return line.sign !== " " && (previous?.sign ?? " ") === " ";
};

export function moveByLine(direction: Direction): void {
  moveTo(anyLine, direction, "nearest");
}

export function moveByChange(direction: Direction): void {
  moveTo(startsChange, direction, "start");
}

export function extendSelection(direction: Direction): void {
  const selected = selection.value;
  if (selected?.path !== currentPath.value || !selected) return moveByLine(direction);
  const next = findLine(anyLine, direction);
  if (next?.path === selected.path && (next.order - selected.head) * direction > 0) {
    jumpTo({ ...selected, side: undefined, head: next.order }, "nearest");
  }
  select(selection.value);
}

export function moveByFile(direction: Direction): void {
  const [next] = pathsAhead(direction);
  if (next !== undefined) jumpToFile(next);
}

let lastFinding = -1;

/** In the gate's order, which is worst first. */
export function moveToNextFinding(): void {
  const places = findings.value.flatMap(({ place }) => place ?? []);
  lastFinding = (lastFinding + 1) % Math.max(1, places.length);
  const place = places[lastFinding];
  if (place) runAndReport(reveal(place));
}

/** Shows the rest of a clipped line at the cursor, or else the nearest hidden lines. */
export function showHidden(): void {
  const { path, order } = cursor();
  const isClipped = (line: OrderedLine): boolean =>
    line.text.length > LIMITS.shownLineLength && !isShownWhole(path, line);
  const clipped = order > 0 ? selectedLines.value.find(isClipped) : undefined;
  if (clipped) return showWhole(path, clipped);

  const file = shownFile(path);
  const hidden = gapsOf(file?.hunks ?? []).filter(({ start, length }) => {
    return length > 0 && start.old <= (file?.oldLength ?? Infinity);
  });
  const distances = hidden.map(({ start, length }) => {
    const first = start.old + start.new;
    return order < first ? first - order : order - first - 2 * (length - 1);
  });
  const nearest = hidden[distances.indexOf(Math.min(...distances))];
  if (nearest) runAndReport(showGap(path, nearest));
}

/** At the start of the current file, unless the selection is in it. */
export function cursor(): { path: string; order: number } {
  const path = currentPath.value ?? "";
  return { path, order: selection.value?.path === path ? selection.value.head : 0 };
}

function moveTo(isWanted: LineTest, direction: Direction, block: ScrollLogicalPosition): void {
  const found = findLine(isWanted, direction);
  if (!found) return;
  select(undefined);
  jumpTo({ path: found.path, anchor: found.order, head: found.order }, block);
}

/** Looks from the cursor through the files that pass the filter, and goes round at the ends. */
function findLine(isWanted: LineTest, direction: Direction): ReturnType<typeof cursor> | undefined {
  const from = cursor();
  const paths = [
    from.path,
    ...pathsAhead(direction),
    ...pathsAhead(direction > 0 ? -1 : 1).reverse(),
    from.path,
  ];
  for (const [step, path] of paths.entries()) {
    if (isFolded(path)) continue;
    const matches = shownLines(path).filter((line, index, lines) => {
      const isAhead = step > 0 || (line.order - from.order) * direction > 0;
      return isAhead && isWanted(line, lines[index - 1]);
    });
    const nearest = matches.at(direction > 0 ? 0 : -1);
    if (nearest) return { path, order: nearest.order };
  }
  return undefined;
}

/** The files that pass the filter, from the current one on, the nearest first. */
function pathsAhead(direction: Direction): string[] {
  const indexOf = (path = ""): number => fileIndexes.value.get(path) ?? 0;
  const current = indexOf(currentPath.value);
  const paths = filteredFiles.value.map(({ path }) => path);
  const ahead = paths.filter((path) => (indexOf(path) - current) * direction > 0);
  return direction > 0 ? ahead : ahead.reverse();
}
