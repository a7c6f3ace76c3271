import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { describeLocation } from "../../change/location.ts";
import { layout } from "../state/layout.ts";
import { currentPath, isFolded } from "../state/reading.ts";
import { selectedLocation, target } from "../state/selection.ts";
import { fileIndexes, files, input } from "../state/session.ts";
import { VirtualList } from "../widgets/virtual-list.tsx";
import { FileView } from "./file.tsx";
import { Overview } from "./overview.tsx";
import { onPointerDown, onPointerOver } from "./pointer.ts";
import { likelyHeight, ROW_HEIGHT } from "./rows.ts";

const FILE_HEADER_HEIGHT = 58;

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
  const tops = offsets.value;
  const paths = files.value.map(({ path }) => path);
  return (
    <main
      id="diff"
      class="scroller"
      tabIndex={0}
      aria-label="Diff"
      onScroll={({ currentTarget }) => noteCurrentFile(currentTarget)}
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

function noteCurrentFile(pane: HTMLElement): void {
  const edge = pane.getBoundingClientRect().top + ROW_HEIGHT;
  const drawn = [...pane.querySelectorAll<HTMLElement>("[data-path]")];
  const top = drawn.find((file) => file.getBoundingClientRect().bottom > edge);
  if (top) currentPath.value = top.dataset.path;
}
