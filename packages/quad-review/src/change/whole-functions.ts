import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { linesOf } from "@pugi/toolkit/reading/search";
import { decodeFile, type FileText } from "@pugi/toolkit/reading/tree";
import type { FileChange } from "../helpers/git/changes.ts";
import type { Change } from "./change.ts";
import type { DiffFile, DiffRow } from "./diff-file.ts";
import { findFunctions, indentOf, type LineRange } from "./functions.ts";
import { readBlobTexts } from "./git-tree.ts";
import type { Setup } from "./setup.ts";

const REGULAR_FILE = /^100/;
const WITHOUT_FUNCTIONS = /\.(?:md|mdx|markdown|rst|adoc|txt|json|csv|tsv|svg|snap)$/i;
/** Bounds the memory that the texts take. */
const FILES_AT_ONCE = 100;

/** The change's code, with as many more unchanged rows as show each changed function whole. */
export async function withWholeFunctions(setup: Setup, change: Change): Promise<DiffFile[]> {
  const code = new Map(change.code.map((file) => [file.path, file]));
  const edited = change.reviewedFiles.filter(({ path, status, newMode }) => {
    return status !== "added" && REGULAR_FILE.test(newMode) && !WITHOUT_FUNCTIONS.test(path);
  });

  for (let start = 0; start < edited.length; start += FILES_AT_ONCE) {
    const batch = edited.slice(start, start + FILES_AT_ONCE);
    const texts = await readNewVersions(setup, batch);
    for (const [index, { path }] of batch.entries()) {
      const [file, text] = [code.get(path), texts[index]];
      if (!file || typeof text !== "string") continue;
      // Most files need no more rows, and so no search for secrets.
      if (missingRows(file, linesOf(text)).length === 0) continue;
      const lines = linesOf(await change.redactor.clean(text));
      code.set(path, widen(change.redactor.hide(file), lines));
    }
  }
  return [...code.values()];
}

function readNewVersions(
  { repository, target }: Setup,
  files: FileChange[],
): Promise<(FileText | undefined)[]> {
  if (target.head !== "worktree") {
    return readBlobTexts(
      repository,
      files.map(({ newId }) => newId),
    );
  }
  const reading = files.map(({ path }) =>
    readFile(join(repository.root, path)).then(decodeFile, () => undefined),
  );
  return Promise.all(reading);
}

/** `lines` is the file's new version. One that the diff does not agree with is not used. */
export function widen(file: DiffFile, lines: string[]): DiffFile {
  const rows = file.hunks.flat();
  const kept = rows.filter(({ sign }) => sign !== "-");
  if (kept.some(({ line, text }) => text.trim() !== lines[line - 1]?.trim())) return file;

  // The sort is stable, so a removed row stays ahead of the row whose number it carries.
  const widened = [...rows, ...missingRows(file, lines)].toSorted((a, b) => a.line - b.line);
  return { ...file, hunks: toHunks(widened) };
}

function missingRows({ hunks }: DiffFile, lines: string[]): DiffRow[] {
  const rows = hunks.flat();
  const shown = new Set(rows.filter(({ sign }) => sign !== "-").map(({ line }) => line));
  const missing: DiffRow[] = [];
  for (const { start, end } of changedFunctions(rows, lines)) {
    for (let line = start; line <= end; line++) {
      if (!shown.has(line)) missing.push({ sign: " ", line, text: lines[line - 1] ?? "" });
    }
  }
  return missing;
}

function changedFunctions(rows: DiffRow[], lines: string[]): LineRange[] {
  const addedLines = new Set(rows.filter(({ sign }) => sign === "+").map(({ line }) => line));
  /** By the line that they followed, how deep the first of some removed rows was. */
  const removedAfter = new Map<number, number>();
  for (const { sign, line, text } of rows.toReversed()) {
    if (sign === "-" && text.trim() !== "") removedAfter.set(line - 1, indentOf(text));
  }

  return findFunctions(lines).filter(({ start, end, indent }) => {
    for (let line = start; line <= end; line++) {
      if (addedLines.has(line) || (line < end && removedAfter.has(line))) return true;
    }
    return (removedAfter.get(end) ?? 0) > indent;
  });
}

function toHunks(rows: DiffRow[]): DiffRow[][] {
  const hunks: DiffRow[][] = [];
  let next = 0;
  for (const row of rows) {
    if (row.line === next) hunks.at(-1)?.push(row);
    else hunks.push([row]);
    next = row.sign === "-" ? row.line : row.line + 1;
  }
  return hunks;
}
