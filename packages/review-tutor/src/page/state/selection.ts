import { batch, computed, signal } from "@preact/signals";
import { gapsOf } from "../../change/gaps.ts";
import type { Line } from "../../change/lines.ts";
import { placeOf } from "../../change/place.ts";
import type { Side } from "../../helpers/diff/lines.ts";
import { LIMITS } from "../../limits.ts";
import type { Place } from "../../store/records.ts";
import { currentPath, setFolded, showGap, shownFile, shownLines } from "./reading.ts";
import { inputId, whenWhole } from "./session.ts";

/** `anchor` and `head` are `Line.order`s: where the selection began, and where it ends. */
export interface Selection {
  path: string;
  anchor: number;
  head: number;
  /** Set when only one side of the diff is meant. */
  side?: Side;
}

/** Something to scroll to. It is kept drawn, and scrolls itself into view once. */
export interface Target {
  path: string;
  order?: number;
  block: ScrollLogicalPosition;
  isReached?: boolean;
}

export const selection = signal<Selection>();
export const target = signal<Target>();
export const scope = signal<"lines" | "file" | "change">("change");

export const selectedLines = computed(() => {
  const selected = selection.value;
  return selected ? shownLines(selected.path).filter((line) => covers(selected, line)) : [];
});

export const selectedPlace = computed((): Place | undefined => {
  if (!selection.value || selectedLines.value.length === 0) return undefined;
  const place = placeOf(selection.value.path, selectedLines.value);
  return { ...place, quote: place.quote?.slice(0, LIMITS.quoteLength) };
});

export const activePath = computed(() => selection.value?.path ?? currentPath.value);

/** What a question or a quiz would be about. Absent for the whole change. */
export const scopedPlace = computed((): Place | undefined => {
  if (scope.value === "lines") return selectedPlace.value;
  const path = activePath.value;
  return scope.value === "file" && path !== undefined ? { path } : undefined;
});

inputId.subscribe(() => {
  target.value = selection.value = undefined;
  scope.value = "change";
});

export function covers({ anchor, head, side }: Selection, line: Line): boolean {
  const isBetween = line.order >= Math.min(anchor, head) && line.order <= Math.max(anchor, head);
  return isBetween && (side === undefined || line[side] !== undefined);
}

export function select(selected: Selection | undefined): void {
  batch(() => {
    selection.value = selected;
    if (selected) scope.value = "lines";
    else if (scope.value === "lines") scope.value = "change";
  });
}

export function jumpTo(selected: Selection, block: Target["block"]): void {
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
export async function reveal({ path, lines }: Place): Promise<void> {
  await whenWhole();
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
