import { batch, computed, signal } from "@preact/signals";
import type { CodeLocation } from "../../change/input.ts";
import type { OrderedLine } from "../../change/lines.ts";
import { locationOf } from "../../change/location.ts";
import { LIMITS } from "../../config/limits.ts";
import { gapsOf } from "../../helpers/diff/gaps.ts";
import type { Side } from "../../helpers/diff/lines.ts";
import { currentPath, setFolded, showGap, shownFile, shownLines } from "./reading.ts";
import { inputId } from "./session.ts";

/** `anchor` and `head` are `OrderedLine.order`s: where the selection began, and where it ends. */
export interface LineSelection {
  path: string;
  anchor: number;
  head: number;
  /** Set when only one side of the diff is meant. */
  side?: Side;
}

/** Something to scroll to. It is kept drawn, and scrolls itself into view once. */
export interface ScrollTarget {
  path: string;
  order?: number;
  block: ScrollLogicalPosition;
  isReached?: boolean;
}

export const selection = signal<LineSelection>();
export const target = signal<ScrollTarget>();
export const scope = signal<"lines" | "file" | "change">("change");

export const selectedLines = computed(() => {
  const selected = selection.value;
  return selected ? shownLines(selected.path).filter((line) => covers(selected, line)) : [];
});

export const selectedLocation = computed((): CodeLocation | undefined => {
  if (!selection.value || selectedLines.value.length === 0) return undefined;
  const place = locationOf(selection.value.path, selectedLines.value);
  return { ...place, quote: place.quote?.slice(0, LIMITS.quoteLength) };
});

export const activePath = computed(() => selection.value?.path ?? currentPath.value);

/** What a question or a quiz would be about. Absent for the whole change. */
export const scopedLocation = computed((): CodeLocation | undefined => {
  if (scope.value === "lines") return selectedLocation.value;
  const path = activePath.value;
  return scope.value === "file" && path !== undefined ? { path } : undefined;
});

inputId.subscribe(() => {
  target.value = selection.value = undefined;
  scope.value = "change";
});

export function covers({ anchor, head, side }: LineSelection, line: OrderedLine): boolean {
  const isBetween = line.order >= Math.min(anchor, head) && line.order <= Math.max(anchor, head);
  return isBetween && (side === undefined || line[side] !== undefined);
}

export function select(selected: LineSelection | undefined): void {
  batch(() => {
    selection.value = selected;
    if (selected) scope.value = "lines";
    else if (scope.value === "lines") scope.value = "change";
  });
}

export function jumpTo(selected: LineSelection, block: ScrollTarget["block"]): void {
  batch(() => {
    setFolded(selected.path, false);
    select(selected);
    target.value = { path: selected.path, order: selected.head, block };
  });
}

export function jumpToFile(path: string): void {
  batch(() => {
    select(undefined);
    currentPath.value = path;
    target.value = { path, block: "start" };
  });
}

/** Scrolls to a place and selects it, first fetching its lines if the diff hides them. */
export async function reveal({ path, lines }: CodeLocation): Promise<void> {
  const file = shownFile(path);
  if (!file) return;
  if (lines) {
    const { side, start, end } = lines;
    const hiding = gapsOf(file.hunks).find((gap) => {
      const first = gap.start[side];
      return start >= first && start < first + gap.length;
    });
    if (hiding && file.oldBlob) await showGap(path, hiding.start.old);

    const found = shownLines(path).filter(
      (line) => (line[side] ?? 0) >= start && (line[side] ?? 0) <= end,
    );
    const [first] = found;
    if (first) {
      const last = found.at(-1) ?? first;
      jumpTo({ path, anchor: last.order, head: first.order, side }, "start");
      return;
    }
  }
  setFolded(path, false);
  jumpToFile(path);
}
