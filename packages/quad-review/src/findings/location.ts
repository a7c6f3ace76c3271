import { hash } from "node:crypto";
import { getOrCreate, memoize } from "@pugi/toolkit/maps";
import { squeeze } from "@pugi/toolkit/text/format";
import type { DiffFile, DiffRow } from "../change/diff-file.ts";
import type { FindingRecord } from "../record/finding.ts";

export type Location = Pick<FindingRecord, "file" | "line" | "code" | "span" | "codeDigest">;

export interface IndexedRow {
  row: DiffRow;
  hunk: DiffRow[];
  /** Its index in its hunk, and among all rows of the file. */
  inHunk: number;
  inFile: number;
  /** Its text without white space. */
  squeezed: string;
}

export interface RowIndex {
  rows: IndexedRow[];
  /** Removed rows come before the one that is still there. */
  byLine: Map<number | undefined, IndexedRow[]>;
  /** The `rowKey` of each row, and the rows that have each key. */
  keys: string[];
  byKey: Map<string, IndexedRow[]>;
}

/** The memory keeps no more of a row than this. */
export const MAX_ROW_LENGTH = 200;
const ROWS_AROUND = 2;
const CAUSE_DISTANCE = 15;
/** As in `git patch-id`. Reviewers see more, but an edit further away is no edit of this patch. */
const PATCH_CONTEXT = 3;

/** A large file can draw thousands of findings. */
export const indexRows = memoize((file: DiffFile): RowIndex => {
  const index: RowIndex = { rows: [], byLine: new Map(), keys: [], byKey: new Map() };
  for (const hunk of file.hunks) {
    for (const [inHunk, row] of hunk.entries()) {
      const { sign, text } = row;
      const indexed = { row, hunk, inHunk, inFile: index.rows.length, squeezed: squeeze(text) };
      index.rows.push(indexed);
      const key = rowKey({ sign, text });
      index.keys.push(key);
      getOrCreate(index.byKey, key, () => []).push(indexed);
      getOrCreate(index.byLine, row.line, () => []).push(indexed);
    }
  }
  return index;
});

/** Equal for rows that could be the same code. A removed row never equals one that is there. */
export function rowKey({ sign, text }: Pick<DiffRow, "sign" | "text">): string {
  const key = squeeze(text.slice(0, MAX_ROW_LENGTH));
  return sign === "-" ? `\0${key}` : key;
}

/** The location of a finding whose own code is `length` rows, starting with `first`. */
export function locationAt(file: DiffFile, first: IndexedRow, length: number): Location {
  const { rows, keys, byKey } = indexRows(file);
  const { hunk, inHunk, inFile } = first;
  const copies = byKey.get(keys[inFile] ?? "")?.length ?? 1;
  const start = Math.max(0, inHunk - ROWS_AROUND);
  // White space is left out, so that formatting a line does not count as changing it.
  const own = rows
    .slice(inFile, inFile + length)
    .map((one) => [one.row.sign === "-", one.squeezed]);
  return {
    file: file.path,
    line: first.row.line,
    code: hunk.slice(start, inHunk + length + ROWS_AROUND),
    span: { row: inHunk - start, rowInFile: inFile, length, copies, causes: causesOf(first) },
    codeDigest: digest(own),
  };
}

/** The rows nearby whose taking back could fix a finding: removed ones, and for old code new ones too. */
function causesOf({ row, hunk, inHunk }: IndexedRow): string[] {
  const near = hunk.slice(Math.max(0, inHunk - CAUSE_DISTANCE), inHunk + CAUSE_DISTANCE + 1);
  return near
    .filter(({ sign }) => sign === "-" || (sign === "+" && row.sign === " "))
    .map(rowDigest);
}

/** A file's changed rows and their neighbours, less the line numbers, which a rebase moves. */
export const patchDigest = memoize((file: DiffFile): string => {
  const patch = file.hunks.flatMap((rows) => rows.filter(isNearChange));
  return digest([file.summary, patch.map(({ sign, text }) => sign + text)]);
});

function isNearChange(_: DiffRow, index: number, rows: DiffRow[]): boolean {
  const near = rows.slice(Math.max(0, index - PATCH_CONTEXT), index + PATCH_CONTEXT + 1);
  return near.some(({ sign }) => sign !== " ");
}

/** Each changed row by its digest. Copies are numbered, since a second `free(p)` is an edit too. */
export function changedRows(code: DiffFile[]): Map<string, DiffRow> {
  const copies = new Map<string, number>();
  const rows = code.flatMap((file) => file.hunks.flat().filter((row) => row.sign !== " "));
  const entries = rows.map((row) => {
    const key = row.sign + row.text;
    const before = copies.get(key) ?? 0;
    copies.set(key, before + 1);
    return [
      rowDigest(before === 0 ? row : { ...row, text: `${row.text}\n${before}` }),
      row,
    ] as const;
  });
  return new Map(entries);
}

/** Short, as the memory holds thousands. A collision only makes a new row count as old. */
function rowDigest({ sign, text }: DiffRow): string {
  return hash("sha1", sign + text, "base64url").slice(0, 4);
}

export function digest(value: unknown): string {
  return hash("sha256", JSON.stringify(value)).slice(0, 16);
}
