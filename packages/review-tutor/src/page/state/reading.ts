import { computed, signal } from "@preact/signals";
import type { ChangedFile } from "../../change/input.ts";
import { type OrderedHunk, hunksOf, withGapsShown, type OrderedLine } from "../../change/lines.ts";
import type { Lines } from "../../change/location.ts";
import { type Gap, gapsOf } from "../../helpers/diff/gaps.ts";
import { call } from "./api.ts";
import { runAndReport } from "./notice.ts";
import { fileIndexes, files, inputId, refreshViewModel, viewModel } from "./session.ts";

/** A file with its lines, among them the hidden ones that the reader asked for. */
export interface ShownFile extends ChangedFile {
  hunks: OrderedHunk[];
  /** The number of lines of its old side, once that has been fetched. */
  oldLength?: number;
}

const expanded = signal<ReadonlyMap<string, ShownFile>>(new Map());
const folded = signal<ReadonlyMap<string, boolean>>(new Map());
/** Marks that the log does not have yet. */
const marking = signal<ReadonlyMap<string, boolean>>(new Map());
/** Held weakly, as only the files on screen need their lines. */
const parsed = new WeakMap<ChangedFile, WeakRef<ShownFile>>();

const unclipped = signal<ReadonlySet<string>>(new Set());

/** The file that keys act on: the one that the reader chose, or else the one at the top. */
export const currentPath = signal<string>();
/** A chosen file stays current until the reader scrolls, as a short last file never gets to the top. */
export const isFileChosen = signal(false);

export const filter = signal("");
export const filteredFiles = computed(() => {
  const wanted = filter.value.trim().toLowerCase();
  return files.value.filter(({ path }) => path.toLowerCase().includes(wanted));
});

export const viewed = computed(() => {
  const paths = new Set(viewModel.value.viewed);
  for (const [path, isViewed] of marking.value) {
    if (isViewed) paths.add(path);
    else paths.delete(path);
  }
  return paths;
});

inputId.subscribe(() => {
  currentPath.value = files.peek()[0]?.path;
  expanded.value = new Map();
  folded.value = new Map();
  unclipped.value = new Set();
  filter.value = "";
});

export function shownFile(path: string): ShownFile | undefined {
  const file = files.value[fileIndexes.value.get(path) ?? -1];
  if (!file) return undefined;
  const plain = parsed.get(file)?.deref() ?? { ...file, hunks: hunksOf(file) };
  parsed.set(file, new WeakRef(plain));
  return expanded.value.get(path) ?? plain;
}

export function shownLines(path: string): OrderedLine[] {
  return shownFile(path)?.hunks.flatMap((hunk) => hunk.lines) ?? [];
}

export function isExpanded(path: string): boolean {
  return expanded.value.has(path);
}

export function isFolded(path: string): boolean {
  return folded.value.get(path) ?? viewed.value.has(path);
}

export function setFolded(path: string, fold: boolean): void {
  if (isFolded(path) !== fold) folded.value = new Map(folded.value).set(path, fold);
}

export function setViewed(path: string, isViewed: boolean): void {
  setFolded(path, isViewed);
  marking.value = new Map(marking.value).set(path, isViewed);
  function settle(): void {
    marking.value = new Map([...marking.value].filter(([marked]) => marked !== path));
  }
  const saved = call("view", { inputId: inputId.value, path, viewed: isViewed });
  runAndReport(saved.then(refreshViewModel).finally(settle));
}

export function chooseFile(path: string): void {
  currentPath.value = path;
  isFileChosen.value = true;
}

export function isShownWhole(path: string, { order }: OrderedLine): boolean {
  return unclipped.value.has(`${order} ${path}`);
}

/** Shows all of a line that is too long to show by default. */
export function showWhole(path: string, { order }: OrderedLine): void {
  unclipped.value = new Set(unclipped.value).add(`${order} ${path}`);
}

/** Shows each gap that hides some of these lines, if the file has more than its hunks. */
export async function showLines(path: string, ranges: Lines[]): Promise<void> {
  const id = inputId.value;
  const hiding = (file: ShownFile): Gap[] =>
    gapsOf(file.hunks).filter((gap) => ranges.some((range) => overlaps(gap, range)));
  const before = shownFile(path);
  if (!before?.oldBlob || hiding(before).length === 0) return;

  const oldLines = await call("oldLines", { inputId: id, path });
  const file = shownFile(path);
  if (!file || id !== inputId.value) return;
  const hunks = withGapsShown(file.hunks, hiding(file), oldLines);
  expanded.value = new Map(expanded.value).set(path, {
    ...file,
    hunks,
    oldLength: oldLines.length,
  });
}

export function showGap(path: string, { start }: Gap): Promise<void> {
  return showLines(path, [{ side: "old", start: start.old, end: start.old }]);
}

function overlaps({ start, length }: Gap, range: Lines): boolean {
  return length > 0 && range.start < start[range.side] + length && range.end >= start[range.side];
}
