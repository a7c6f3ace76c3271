import type { FileDiff } from "../changes/file.ts";
import type { Thread } from "../comments/thread.ts";
import type { Position } from "../document/document.ts";
import type { DocumentItem } from "../document/items.ts";
import { lastNumber } from "../document/viewport.ts";
import type { Viewer } from "../viewer/viewer.ts";

export type Direction = 1 | -1;

const BEFORE_ALL: Position = { file: 0, index: -1 };

export function toTop({ viewport }: Viewer): void {
  viewport.jump({ file: 0, index: 0 }, 0);
}

export function toBottom(viewer: Viewer): void {
  const { file, index } = afterAll(viewer);
  viewer.viewport.jump({ file, index: index - 1 }, Infinity);
}

/** Goes to a line of the current file, or to the gap that hides it. */
export function toLine({ document, viewport }: Viewer, number: number): void {
  const { file } = viewport.cursor;
  const items = document.itemsOf(file);
  const index = items.findIndex((item) => lastNumber(item, "new") >= number);
  viewport.jump({ file, index: index === -1 ? items.length - 1 : index });
}

export function toFile({ document, viewport }: Viewer, direction: Direction, count: number): void {
  const { file, index } = viewport.cursor;
  // From inside a file, the first step back is to its own header.
  const from = direction === -1 && index > 0 ? file + 1 : file;
  const target = Math.max(0, Math.min(from + direction * count, document.files.length - 1));
  if (direction === -1 || target > file) viewport.jump({ file: target, index: 0 }, 0);
}

export function toHunk(viewer: Viewer, direction: Direction, count: number): void {
  const startsChange = (item: DocumentItem): boolean => item.kind === "code" && item.startsChange;
  if (!seek(viewer, direction, count, startsChange, { wrapsAround: false })) {
    viewer.say("No more hunks.");
  }
}

export function toThread(viewer: Viewer, direction: Direction, count: number): void {
  if (!seekThread(viewer, direction, count, () => true)) viewer.say("There are no comments.");
}

export function toThreadNamed(viewer: Viewer, id: string): void {
  if (!seekThread(viewer, 1, 1, (thread) => thread.id === id)) {
    viewer.say("That thread is outside the paths of this scope.");
  }
}

/** Shows as much of the thread as fits, since its end is what is new. */
function seekThread(
  viewer: Viewer,
  direction: Direction,
  count: number,
  isWanted: (thread: Thread) => boolean,
): boolean {
  const { document, viewport } = viewer;
  const startsThread = (item: DocumentItem): boolean =>
    item.kind === "card" && item.startsThread === true && isWanted(item.thread);
  function holds(file: FileDiff): boolean {
    const hasThread = document.threadsIn(file).some(isWanted);
    if (hasThread) document.fold(file, false);
    return hasThread;
  }
  const item = seek(viewer, direction, count, startsThread, { holds }) && viewer.item;
  if (!item || item.kind !== "card") return false;
  const items = document.itemsOf(viewport.cursor.file);
  viewport.showThrough(
    items.findLastIndex((other) => other.kind === "card" && other.thread === item.thread),
  );
  return true;
}

/** Plain text. A capital letter makes the search mind case. */
export function search(viewer: Viewer, text: string): void {
  if (text !== "") {
    const literal = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    viewer.search = new RegExp(literal, text === text.toLowerCase() ? "giu" : "gu");
  }
  toMatch(viewer, 1, 1);
}

export function toMatch(viewer: Viewer, direction: Direction, count: number): void {
  const { search: pattern, document } = viewer;
  if (!pattern) return viewer.say("Search with / first.");
  const matches = (text = ""): boolean => text.search(pattern) !== -1;

  function isMatch(item: DocumentItem, file: FileDiff): boolean {
    if (item.kind === "code") return matches(item.old?.line.text) || matches(item.new?.line.text);
    return item.kind === "header" ? matches(file.path) : item.kind === "card" && matches(item.text);
  }
  function holds(file: FileDiff): boolean {
    const hasLine = matches(file.entry.patch) && file.lines.some(({ text }) => matches(text));
    // A match must not stay hidden in a folded file.
    if (hasLine) document.fold(file, false);
    return hasLine || matches(file.path) || file.text !== undefined;
  }
  if (!seek(viewer, direction, count, isMatch, { holds })) viewer.say("Nothing matches.");
}

/** Jumps to the nth item that is wanted, or the last one if there are fewer. */
function seek(
  viewer: Viewer,
  direction: Direction,
  count: number,
  isWanted: (item: DocumentItem, file: FileDiff) => boolean,
  { holds, wrapsAround = true }: { holds?: (file: FileDiff) => boolean; wrapsAround?: boolean },
): boolean {
  const { document, viewport } = viewer;
  const otherEnd = direction === 1 ? BEFORE_ALL : afterAll(viewer);
  let found: Position | undefined;
  let left = count;
  for (const start of wrapsAround ? [viewport.cursor, otherEnd] : [viewport.cursor]) {
    for (const position of left > 0 ? document.walk(start, direction, holds) : []) {
      const [item, file] = [document.itemAt(position), document.files[position.file]];
      if (!item || !file || !isWanted(item, file)) continue;
      found = position;
      if (--left === 0) break;
    }
  }
  if (found) viewport.jump(found);
  return found !== undefined;
}

function afterAll({ document }: Viewer): Position {
  const file = Math.max(0, document.files.length - 1);
  return { file, index: document.itemsOf(file).length };
}
