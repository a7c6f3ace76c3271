import type { ChangedFile } from "../../change/input.ts";
import type { OrderedLine } from "../../change/lines.ts";
import { currentPath, isExpanded, isFolded, shownLines } from "./reading.ts";
import { activePath, jumpTo, jumpToFile, selection } from "./selection.ts";
import { fileIndexes, files } from "./session.ts";

export type Direction = 1 | -1;

interface Search {
  /** Saves taking apart a file that cannot hold the line. */
  inFile(file: ChangedFile): boolean;
  isWanted(line: OrderedLine, previous: OrderedLine | undefined): boolean;
}

const ANY_LINE: Search = { inFile: ({ path }) => !isFolded(path), isWanted: () => true };

const START_OF_CHANGE: Search = {
  ...ANY_LINE,
  isWanted: (line, previous) => line.sign !== " " && (previous?.sign ?? " ") === " ",
};

export function moveByLine(direction: Direction): void {
  moveTo(ANY_LINE, direction, "nearest");
}

export function moveByChange(direction: Direction): void {
  moveTo(START_OF_CHANGE, direction, "start");
}

/** Says whether there was a match. */
export function moveToText(text: string, direction: Direction): boolean {
  const holdsText = (other: string): boolean => other.toLowerCase().includes(text.toLowerCase());
  const search: Search = {
    inFile: ({ path, patch }) => isExpanded(path) || holdsText(patch),
    isWanted: (line) => holdsText(line.text),
  };
  return moveTo(search, direction, "center");
}

export function extendSelection(direction: Direction): void {
  const selected = selection.value;
  if (!selected) return moveByLine(direction);
  const next = findLine(ANY_LINE, direction);
  if (next?.path === selected.path && (next.order - selected.head) * direction > 0) {
    jumpTo({ ...selected, side: undefined, head: next.order }, "nearest");
  }
}

export function moveByFile(direction: Direction): void {
  const next = files.value[indexOf(activePath.value) + direction];
  if (next) jumpToFile(next.path);
}

function moveTo(search: Search, direction: Direction, block: ScrollLogicalPosition): boolean {
  const found = findLine(search, direction);
  if (found) jumpTo({ path: found.path, anchor: found.order, head: found.order }, block);
  return found !== undefined;
}

/** Looks from the cursor, or from the file that is on screen, and goes round at the ends. */
function findLine(
  search: Search,
  direction: Direction,
): { path: string; order: number } | undefined {
  const { path: startPath = currentPath.value, head = 0 } = selection.value ?? {};
  const total = files.value.length;
  for (let step = 0; step <= total; step++) {
    const file = files.value.at((indexOf(startPath) + step * direction) % total);
    if (!file || !search.inFile(file)) continue;
    const matches = shownLines(file.path).filter((line, index, lines) => {
      const isAhead = step > 0 || (line.order - head) * direction > 0;
      return isAhead && search.isWanted(line, lines[index - 1]);
    });
    const nearest = matches.at(direction > 0 ? 0 : -1);
    if (nearest) return { path: file.path, order: nearest.order };
  }
  return undefined;
}

function indexOf(path: string | undefined): number {
  return fileIndexes.value.get(path ?? "") ?? 0;
}
