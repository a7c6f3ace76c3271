import type { FileChange } from "../helpers/git/changes.ts";
import { isModeChange, SPECIAL_KINDS } from "../helpers/git/modes.ts";
import type { PatchHunk } from "../helpers/git/patch.ts";
import type { Encoded } from "./utf16.ts";

/** A changed file as reviewers see it. */
export interface DiffFile {
  path: string;
  /** What happened to the file: `renamed from a.ts, mode 100644 to 100755`. */
  summary: string;
  hunks: DiffRow[][];
}

export interface DiffRow {
  sign: "+" | "-" | " ";
  /** On the new side. A removed row has the number of the line that follows it. */
  line: number;
  text: string;
}

const BYTE_ORDER_MARK = /^\ufeff/;
const NO_NEWLINE_MARKER = "\\";

export function toDiffFile(file: FileChange & Encoded): DiffFile {
  const { hunks: patchHunks } = file;
  const hunks = patchHunks.map(toRows);
  if (isCrlfThroughout(patchHunks)) {
    for (const row of hunks.flat()) row.text = row.text.replace(/\r$/, "");
  }
  dropByteOrderMark(hunks[0] ?? []);
  return { path: file.path, summary: summarise(file), hunks };
}

/** Such a file reads better without its CRs; a mix of line ends is something to review. */
function isCrlfThroughout(hunks: PatchHunk[]): boolean {
  const isMarker = (line = "") => line.startsWith(NO_NEWLINE_MARKER);
  return hunks.every(({ lines }) =>
    lines.every(
      (line, index) => line.endsWith("\r") || isMarker(line) || isMarker(lines[index + 1]),
    ),
  );
}

/** Unless the change adds or removes it, which is something to review. */
function dropByteOrderMark(rows: DiffRow[]): void {
  const firstOld = rows.find(({ sign }) => sign !== "+");
  const firstNew = rows.find(({ sign }) => sign !== "-");
  const firsts = [firstOld, firstNew].filter((row) => row !== undefined);
  if (!firsts.every(({ text }) => BYTE_ORDER_MARK.test(text))) return;
  for (const row of firsts) row.text = row.text.replace(BYTE_ORDER_MARK, "");
}

function toRows(hunk: PatchHunk): DiffRow[] {
  const rows: DiffRow[] = [];
  let line = Math.max(1, hunk.newStart);
  for (const raw of hunk.lines) {
    const sign = raw.charAt(0);
    if (sign !== "+" && sign !== "-" && sign !== " ") continue;
    rows.push({ sign, line, text: raw.slice(1) });
    if (sign !== "-") line++;
  }
  return rows;
}

function summarise({ status, oldPath, oldMode, newMode, encoding }: FileChange & Encoded): string {
  const facts = [
    status === "renamed" ? `renamed from ${oldPath}` : status,
    SPECIAL_KINDS[newMode],
    isModeChange(oldMode, newMode) && `mode ${oldMode} to ${newMode}`,
    encoding,
  ];
  return facts.filter(Boolean).join(", ");
}

/** What stands before a row's text, for people and for models. */
export function gutterOf({ sign, line }: DiffRow): string {
  return `${(sign === "-" ? "" : String(line)).padStart(5)} ${sign} `;
}
