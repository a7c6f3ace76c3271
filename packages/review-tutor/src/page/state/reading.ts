import { computed, effect, signal } from "@preact/signals";
import type { ChangedFile } from "../../change/input.ts";
import { gapsOf, withGapShown } from "../../change/gaps.ts";
import { type Line, linesOf } from "../../change/lines.ts";
import { call } from "./api.ts";
import { attempt } from "./problem.ts";
import { fileIndexes, files, input, inputId, refreshStudy, study } from "./session.ts";

/** A file with some of its hidden lines shown. */
export interface ShownFile extends ChangedFile {
  /** The number of lines of its old side, once that has been fetched. */
  oldLength?: number;
}

const expanded = signal<ReadonlyMap<string, ShownFile>>(new Map());
const folded = signal<ReadonlyMap<string, boolean>>(new Map());
/** Marks that the log does not have yet. */
const marking = signal<ReadonlyMap<string, boolean>>(new Map());
const numbered = new WeakMap<ChangedFile, Line[]>();

/** The file at the top of the scroll. */
export const currentPath = signal<string>();

export const viewed = computed(() => {
  const paths = new Set(study.value.viewed);
  for (const [path, isViewed] of marking.value) {
    if (isViewed) paths.add(path);
    else paths.delete(path);
  }
  return paths;
});

effect(() => {
  currentPath.value = input.value && files.value[0]?.path;
  expanded.value = new Map();
  folded.value = new Map();
});

export function shownFile(path: string): ShownFile | undefined {
  return expanded.value.get(path) ?? files.value[fileIndexes.value.get(path) ?? -1];
}

export function shownLines(path: string): Line[] {
  const file = shownFile(path);
  if (!file) return [];
  const lines = numbered.get(file) ?? linesOf(file);
  numbered.set(file, lines);
  return lines;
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
  const saved = call("view", { inputId: inputId(), path, viewed: isViewed }).then(refreshStudy);
  attempt(
    saved.finally(() => {
      marking.value = new Map([...marking.value].filter(([marked]) => marked !== path));
    }),
  );
}

/** Shows the hidden lines that start at this line of the old side. */
export async function showGap(path: string, oldStart: number): Promise<void> {
  const id = inputId();
  const oldLines = await call("oldLines", { inputId: id, path });
  const file = shownFile(path);
  const gap = file && gapsOf(file.hunks).find((candidate) => candidate.oldStart === oldStart);
  if (!gap || id !== inputId()) return;
  const hunks = withGapShown(file.hunks, gap, oldLines);
  expanded.value = new Map(expanded.value).set(path, {
    ...file,
    hunks,
    oldLength: oldLines.length,
  });
}
