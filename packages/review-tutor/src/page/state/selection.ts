import { batch, computed, effect, signal } from "@preact/signals";
import type { CodeLocation } from "../../change/input.ts";
import type { OrderedLine } from "../../change/lines.ts";
import { locationOf } from "../../change/location.ts";
import { LIMITS } from "../../config/limits.ts";
import type { Side } from "../../helpers/diff/lines.ts";
import { draftOf } from "./draft.ts";
import { chooseFile, currentPath, setFolded, shownLines } from "./reading.ts";
import { fileIndexes, input, inputId } from "./session.ts";

/** `anchor` and `head` are `OrderedLine.order`s: where the selection began, and where it ends. */
interface LineSelection {
  path: string;
  anchor: number;
  head: number;
  /** Set when only one side of the diff is meant. */
  side?: Side;
  /** A citation or a step of the tour put it there, and not the reader. */
  isCited?: boolean;
}

/** Something to scroll to. It is kept drawn, and scrolls itself into view once. */
interface ScrollTarget {
  path: string;
  order?: number;
  block: ScrollLogicalPosition;
  isReached?: boolean;
}

/** The highlighted lines, which are also the keyboard's cursor. */
export const selection = signal<LineSelection>();
export const target = signal<ScrollTarget>();
/** What the next question or quiz is about. Only the reader narrows it from the whole change. */
export const scope = signal<CodeLocation>();

export const selectedLines = computed(() => {
  const selected = selection.value;
  return selected ? shownLines(selected.path).filter((line) => covers(selected, line)) : [];
});

export const selectedLocation = computed((): CodeLocation | undefined => {
  if (!selection.value || selectedLines.value.length === 0) return undefined;
  const { path, side } = selection.value;
  const place = locationOf(path, selectedLines.value, side);
  return { ...place, quote: place.quote?.slice(0, LIMITS.quoteLength) };
});

/** What a key acts on. A selection counts only while the reader is in its file. */
export const selectionOrFile = computed((): CodeLocation | undefined => {
  const path = currentPath.value;
  if (path === undefined) return undefined;
  return selectedLocation.value?.path === path ? selectedLocation.value : { path };
});

// A reload, or a new reading of the same source, comes back to the file that the reader was in.
const fileKey = computed(() => `file-${input.value?.source ?? inputId.value}`);
inputId.subscribe(() => {
  target.value = selection.value = scope.value = undefined;
  const path = sessionStorage.getItem(fileKey.value) ?? "";
  if ((fileIndexes.value.get(path) ?? 0) > 0) jumpToFile(path);
});
effect(() => {
  const path = currentPath.value;
  if (path !== undefined) sessionStorage.setItem(fileKey.peek(), path);
});

export function covers({ anchor, head, side }: LineSelection, line: OrderedLine): boolean {
  const isBetween = line.order >= Math.min(anchor, head) && line.order <= Math.max(anchor, head);
  return isBetween && (side === undefined || line[side] !== undefined);
}

/** The reader's own act, which also says what the next question is about. */
export function select(selected: LineSelection | undefined): void {
  batch(() => {
    selection.value = selected && { ...selected, isCited: false };
    if (selected) chooseFile(selected.path);
    if (selected || scope.value?.lines) scope.value = selectedLocation.value;
  });
}

/** Lines that are no longer highlighted stay the scope only while a question on them is being typed. */
export function jumpTo(selected: LineSelection, block: ScrollTarget["block"]): void {
  batch(() => {
    setFolded(selected.path, false);
    chooseFile(selected.path);
    selection.value = selected;
    if (scope.value?.lines && draftOf("question").value === "") scope.value = undefined;
    target.value = { path: selected.path, order: selected.head, block };
  });
}

export function jumpToFile(path: string): void {
  batch(() => {
    select(undefined);
    chooseFile(path);
    target.value = { path, block: "start" };
  });
}
