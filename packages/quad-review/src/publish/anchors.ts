import type { Finding } from "../findings/finding.ts";
import type { Anchor, ChangedFile } from "../forge/contract/pull-request.ts";

interface DiffLine {
  oldLine?: number;
  newLine?: number;
  text: string;
}

export interface Placement {
  anchor: Anchor;
  /** Whether the anchor is exactly the lines that the finding's suggestion replaces. */
  fitsSuggestion: boolean;
}

/**
 * The finding's place in the forge's own diff, which has less context than reviewers see.
 * Uncommitted work or a merge may be numbered otherwise, so unless `isSameCommit` the text must match.
 */
export function placeFinding(
  { file: path, line, code, suggestion }: Finding,
  files: ChangedFile[],
  isSameCommit: boolean,
): Placement | undefined {
  const file = files.find((changed) => changed.path === path);
  if (!file || line === undefined) return undefined;
  const hunks = numberLines(file.patch);
  const at = ({ oldLine, newLine }: DiffLine, linesAbove = 0): Anchor => {
    return { path: file.path, oldPath: file.oldPath, oldLine, newLine, linesAbove };
  };

  const isShownAt = (number: number | undefined, { text }: DiffLine) =>
    code.some((row) => row.line === number && row.text.trim() === text.trim());
  const isSame = (row: DiffLine) => isSameCommit || isShownAt(row.newLine, row);

  if (suggestion) {
    const { startLine, endLine } = suggestion;
    const isReplaced = ({ newLine = 0 }: DiffLine) => newLine >= startLine && newLine <= endLine;
    const range = hunks.find((rows) => rows.some(isReplaced))?.filter(isReplaced) ?? [];
    const last = range.at(-1);
    if (last && range.length === endLine - startLine + 1 && range.every(isSame)) {
      return { anchor: at(last, endLine - startLine), fitsSuggestion: true };
    }
  }

  const rows = hunks.flat();
  const row =
    rows.find((one) => one.newLine === line && isSame(one)) ??
    // No line follows those that were removed from the end of a file.
    rows.findLast((one) => one.newLine === undefined && isShownAt(line, one));
  return row && { anchor: at(row), fitsSuggestion: false };
}

function numberLines(patch: string): DiffLine[][] {
  return patch.split(/^(?=@@ )/m).map((hunk) => {
    const [header = "", ...rows] = hunk.split("\n");
    let [oldLine = 0, newLine = 0] =
      /^@@ -(\d+)\S* \+(\d+)/.exec(header)?.slice(1).map(Number) ?? [];
    return rows
      .filter((row) => /^[-+ ]/.test(row))
      .map((row) => ({
        oldLine: row.startsWith("+") ? undefined : oldLine++,
        newLine: row.startsWith("-") ? undefined : newLine++,
        text: row.slice(1),
      }));
  });
}
