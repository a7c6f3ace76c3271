import { computed, signal } from "@preact/signals";
import type { ChangedFile } from "../../change/input.ts";
import { type OrderedHunk, hunksOf, withGapShown, type OrderedLine } from "../../change/lines.ts";
import { gapsOf } from "../../helpers/diff/gaps.ts";
import { call } from "./api.ts";
import { runAndReport } from "./errors.ts";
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

/** The file at the top of the scroll. */
export const currentPath = signal<string>();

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
  const saved = call("view", { inputId: inputId.value, path, viewed: isViewed }).then(
    refreshViewModel,
  );
  runAndReport(
    saved.finally(() => {
      marking.value = new Map([...marking.value].filter(([marked]) => marked !== path));
    }),
  );
}

/** Shows the hidden lines that start at this line of the old side. */
export async function showGap(path: string, oldStart: number): Promise<void> {
  const id = inputId.value;
  const oldLines = await call("oldLines", { inputId: id, path });
  const file = shownFile(path);
  const gap = file && gapsOf(file.hunks).find((candidate) => candidate.start.old === oldStart);
  if (!gap || id !== inputId.value) return;
  const hunks = withGapShown(file.hunks, gap, oldLines);
  expanded.value = new Map(expanded.value).set(path, {
    ...file,
    hunks,
    oldLength: oldLines.length,
  });
}
