import type { Change } from "../change/change.ts";
import type { DiffFile } from "../change/diff-file.ts";
import type { ReviewedTree } from "../change/tree.ts";
import { followLines } from "../helpers/diff/follow.ts";
import type { KnownFinding } from "../record/memory.ts";
import type { EarlierFinding } from "../record/run.ts";
import { isSecret } from "./finding.ts";
import { isStillThere } from "./fixes.ts";
import {
  changedRowDigests,
  indexRows,
  type Location,
  locationAt,
  patchDigest,
  rowKey,
} from "./location.ts";

const changedRows = new WeakMap<DiffFile, Set<string>>();

/** Finds each remembered finding in the change as it is now. */
export async function followFindings(
  known: KnownFinding[],
  { code, skipped }: Pick<Change, "code" | "skipped">,
  tree: ReviewedTree,
): Promise<EarlierFinding[]> {
  const files = new Map(code.map((file) => [file.path, file]));
  const unseen = new Set(skipped.map(({ path }) => path));
  const followed: EarlierFinding[] = [];

  for (const finding of known) {
    // Having a file skipped must not pass for fixing it.
    if (isSecret(finding) || unseen.has(finding.file ?? "")) {
      followed.push({ ...finding, codeChanged: false, leftChange: false });
      continue;
    }
    const file = files.get(finding.file ?? "");
    // A file that the change adds can be renamed without a trace of its old name.
    const location = code.length > 0 && locate(finding, file ? [file] : code, file);
    if (location) {
      const fix = finding.fixed?.by;
      const fixed = fix && isStillThere(fix, code) ? finding.fixed : undefined;
      followed.push({ ...moveTo(finding, location), fixed, codeChanged: false, leftChange: false });
    } else if (file || !(await isOnBaseNow(finding, tree))) {
      followed.push({ ...finding, codeChanged: true, leftChange: !file });
    }
  }
  return followed;
}

/** Code that was merged has left the change without being fixed. Its finding is just dropped. */
async function isOnBaseNow(
  { file, code, span }: KnownFinding,
  tree: ReviewedTree,
): Promise<boolean> {
  if (file === undefined || !span || code[span.row]?.sign !== "+") return false;
  const text = await tree.readText(file);
  return code.every((row) => row.sign === "-" || text?.includes(row.text.trim()));
}

/** Where its own code is, if that is unchanged. */
function locate(
  finding: KnownFinding,
  candidates: DiffFile[],
  file?: DiffFile,
): Location | undefined {
  if (!finding.span) return patchDigest(file) === finding.codeDigest ? finding : undefined;
  for (const candidate of candidates) {
    const location = locateIn(candidate, finding, finding.span);
    if (location) return hasCauses(candidate, finding.span.causes) ? location : undefined;
  }
  return undefined;
}

/** A guard that is put back leaves no new row for a reviewer to point to. */
function hasCauses(file: DiffFile, causes: string[]): boolean {
  const changed = changedRows.get(file) ?? new Set(changedRowDigests([file]));
  changedRows.set(file, changed);
  return causes.every((cause) => changed.has(cause));
}

function locateIn(
  file: DiffFile,
  { code, codeDigest, file: oldPath }: KnownFinding,
  span: NonNullable<Location["span"]>,
): Location | undefined {
  const index = indexRows(file);
  const keys = code.map(rowKey);
  const copies = index.byKey.get(keys[span.row] ?? "") ?? [];
  const candidates = copies
    .map((first) => ({ at: first.inFile, location: locationAt(file, first, span.length) }))
    .filter(({ location }) => location.codeDigest === codeDigest);

  // With a copy fewer, or in another file, equal code is ours only below the same rows.
  const mayBeAnother = file.path !== oldPath || copies.length < span.copies;
  const above = keys.slice(0, span.row);
  const eligible = candidates.filter(({ at }) => {
    return !mayBeAnother || above.every((key, row) => index.keys[at - span.row + row] === key);
  });
  if (eligible.length <= 1) return eligible[0]?.location;

  // The padding keeps the rows at their old place, which decides between equal surroundings.
  const padding = Array<string>(span.rowInFile - span.row).fill("\0");
  const own = { start: span.rowInFile + 1, end: span.rowInFile + span.length };
  const { start } = followLines(own, [...padding, ...keys], index.keys) ?? own;
  const distance = ({ at }: { at: number }) => Math.abs(at + 1 - start);
  return eligible.toSorted((a, b) => distance(a) - distance(b))[0]?.location;
}

function moveTo(finding: KnownFinding, location: Location): KnownFinding {
  const { suggestion, line = 0, span } = finding;
  const shift = (location.line ?? 0) - line;
  return {
    ...finding,
    ...location,
    // Adding a copy and taking it out again must not look like an edit of the original.
    span: location.span && {
      ...location.span,
      copies: Math.min(location.span.copies, span?.copies ?? 1),
      causes: span?.causes ?? [],
    },
    suggestion: suggestion && {
      ...suggestion,
      startLine: suggestion.startLine + shift,
      endLine: suggestion.endLine + shift,
    },
  };
}
