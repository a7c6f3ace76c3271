import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { describeLocation } from "../../change/location.ts";
import { layout } from "../state/layout.ts";
import { chooseFile, currentPath, isFileChosen, isFolded } from "../state/reading.ts";
import { selectedLocation, target } from "../state/selection.ts";
import { fileIndexes, files, input } from "../state/session.ts";
import { VirtualList } from "../widgets/virtual-list.tsx";
import { FileView } from "./file.tsx";
import { Overview } from "./overview.tsx";
import { onPointerDown, onPointerOver } from "./pointer.ts";
import { likelyHeight, ROW_HEIGHT } from "./rows.ts";

const FILE_HEADER_HEIGHT = 58;
const SCROLL_KEYS = /^(Page(Up|Down)|Arrow(Up|Down)|Home|End| )$/;

/** Where each file is likely to start, and where the last one ends. */
const offsets = computed(() => {
  let offset = 0;
  const ends = files.value.map(({ path, size }) => {
    offset += FILE_HEADER_HEIGHT + (isFolded(path) ? 0 : likelyHeight(size, layout.value));
    return offset;
  });
  return [0, ...ends];
});

const announcement = computed(() => {
  const place = selectedLocation.value;
  return place ? `${describeLocation(place)} ${place.quote?.slice(0, 200)}` : "";
});

export function DiffPane(): JSX.Element {
  const pane = useRef<HTMLElement>(null);
  // The keys that scroll go to what has the focus.
  useLayoutEffect(() => pane.current?.focus({ preventScroll: true }), []);
  const tops = offsets.value;
  const paths = files.value.map(({ path }) => path);
  return (
    <main
      id="diff"
      ref={pane}
      class="scroller"
      tabIndex={0}
      aria-label="Diff"
      onScroll={({ currentTarget }) => updateCurrentFile(currentTarget)}
      onWheel={followScroll}
      onTouchMove={followScroll}
      onKeyDown={({ key, target: element }) => {
        if (SCROLL_KEYS.test(key) && !(element instanceof HTMLTextAreaElement)) followScroll();
      }}
      onPointerDownCapture={chooseFileOf}
      onFocusIn={chooseFileOf}
      onPointerDown={onPointerDown}
      onPointerOver={onPointerOver}
    >
      {input.value && <Overview input={input.value} />}
      <VirtualList
        count={paths.length}
        leaf={1}
        estimate={(start, end) => (tops[end] ?? 0) - (tops[start] ?? 0)}
        render={(index) => <FileView key={paths[index]} path={paths[index] ?? ""} />}
        pinned={fileIndexes.value.get(target.value?.path ?? "")}
      />
      <div class="offscreen" aria-live="polite">
        {announcement}
      </div>
    </main>
  );
}

function followScroll(): void {
  isFileChosen.value = false;
}

/** A press on the pane itself is on its scroll bar. */
function chooseFileOf({ target: element, type }: Event): void {
  const path = (element as Element).closest<HTMLElement>("[data-path]")?.dataset.path;
  if (path !== undefined) chooseFile(path);
  else if (type === "pointerdown") followScroll();
}

/** The chosen file while it is in view, else the one with the selection, else the one at the top. */
function updateCurrentFile(pane: HTMLElement): void {
  const view = pane.getBoundingClientRect();
  const isInView = (element: Element): boolean => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > view.top + ROW_HEIGHT && top < view.bottom;
  };
  const shown = [...pane.querySelectorAll<HTMLElement>("[data-path]")].filter(isInView);
  if (isFileChosen.value && shown.some(({ dataset }) => dataset.path === currentPath.value)) return;
  const withSelection = shown.find((file) =>
    [...file.querySelectorAll(".selected")].some(isInView),
  );
  const path = (withSelection ?? shown[0])?.dataset.path;
  if (path === undefined) return;
  followScroll();
  currentPath.value = path;
}
