import type { Line } from "../../change/lines.ts";
import { currentPath, isFolded, shownLines } from "./reading.ts";
import { activePath, jumpTo, jumpToFile, selection } from "./selection.ts";
import { fileIndexes, files } from "./session.ts";

export type Direction = 1 | -1;

interface Position {
  path: string;
  line: Line;
  previous?: Line;
}

export function moveByLine(direction: Direction): void {
  moveTo(direction, "nearest", ({ path }) => !isFolded(path));
}

export function moveByChange(direction: Direction): void {
  moveTo(direction, "start", ({ path, line, previous }) => {
    return line.sign !== " " && (previous?.sign ?? " ") === " " && !isFolded(path);
  });
}

/** Says whether there was a match. */
export function moveToText(text: string, direction: Direction): boolean {
  const wanted = text.toLowerCase();
  return moveTo(direction, "center", ({ line }) => line.text.toLowerCase().includes(wanted));
}

export function extendSelection(direction: Direction): void {
  const selected = selection.value;
  const [next] = positionsFromCursor(direction);
  if (!selected) moveByLine(direction);
  else if (next?.path === selected.path) {
    jumpTo({ ...selected, side: undefined, head: next.line.order }, "nearest");
  }
}

export function moveByFile(direction: Direction): void {
  const next = files.value[indexOf(activePath.value) + direction];
  if (next) jumpToFile(next.path);
}

function moveTo(
  direction: Direction,
  block: ScrollLogicalPosition,
  isWanted: (position: Position) => boolean,
): boolean {
  for (const position of positionsFromCursor(direction)) {
    if (!isWanted(position)) continue;
    const { order } = position.line;
    jumpTo({ path: position.path, anchor: order, head: order }, block);
    return true;
  }
  return false;
}

/** Every line once, going round at the ends. With no cursor, from the file that is on screen. */
function* positionsFromCursor(direction: Direction): Generator<Position> {
  const { path: startPath = currentPath.value, head = 0 } = selection.value ?? {};
  const total = files.value.length;
  for (let step = 0; step <= total; step++) {
    const path = files.value.at((indexOf(startPath) + step * direction) % total)?.path ?? "";
    const positions = shownLines(path).map((line, at, all) => ({
      path,
      line,
      previous: all[at - 1],
    }));
    for (const position of direction > 0 ? positions : positions.reverse()) {
      const isAhead = (position.line.order - head) * direction > 0;
      if (step === 0 ? isAhead : step < total || !isAhead) yield position;
    }
  }
}

function indexOf(path: string | undefined): number {
  return fileIndexes.value.get(path ?? "") ?? 0;
}
