import { memoize } from "@pugi/toolkit/maps";
import type { Change } from "../change/change.ts";
import type { DiffFile } from "../change/diff-file.ts";
import type { ReviewedTree } from "../change/tree.ts";
import { followLines } from "../helpers/diff/follow.ts";
import { type Earlier, type KnownFinding, pathsIn } from "../record/memory.ts";
import type { EarlierFinding } from "../record/run.ts";
import { isRefuted, isSecret } from "./finding.ts";
import { stillHolds } from "./fixes.ts";
import { AWAITING_REVIEW } from "./life.ts";
import {
  changedRows,
  indexRows,
  type Location,
  locationAt,
  patchDigest,
  rowKey,
} from "./location.ts";
import { isQuoteFound } from "./quote.ts";

/** Such a finding is remembered, since another base can bring its code back into the change. */
const ON_BASE = { why: "its code is now on the base branch", isOnBase: true };

const changedRowsOf = memoize((file: DiffFile) => changedRows([file]));

/** A shorter line that turns up in another file may have been written there afresh. */
const MIN_MOVED_LENGTH = 24;

interface Scene {
  code: DiffFile[];
  files: Map<string, DiffFile>;
  unseen: Set<string>;
  /** The files that were part of the change at the last review. */
  wasRead: Set<string>;
  tree: ReviewedTree;
}

/** A finding's own code, and the `rowKey` of each of its rows. */
interface Sought extends Required<Pick<Location, "span" | "codeDigest">> {
  keys: string[];
}

/** Finds each remembered finding in the change as it is now. */
export async function followFindings(
  { memory, elsewhere = [] }: Pick<Earlier, "memory" | "elsewhere">,
  { code, skipped }: Pick<Change, "code" | "skipped">,
  tree: ReviewedTree,
): Promise<EarlierFinding[]> {
  const scene = {
    code,
    files: new Map(code.map((file) => [file.path, file])),
    unseen: new Set(skipped.map(({ path }) => path)),
    wasRead: pathsIn(memory.readings),
    tree,
  };
  const followed: EarlierFinding[] = [];
  for (const finding of memory.findings) {
    followed.push(await withoutLapsedChecks(await follow(finding, scene), tree));
  }

  // What another comparison found counts where this one has the very same code.
  const ids = new Set(memory.findings.map(({ id }) => id));
  for (const finding of elsewhere) {
    const isOurs =
      !ids.has(finding.id) && !isSecret(finding) && scene.files.has(finding.file ?? "");
    const found = isOurs ? await follow(finding, scene) : undefined;
    if (!found || found.codeChanged) continue;
    ids.add(found.id);
    followed.push(await withoutLapsedChecks(found, tree));
  }
  return followed;
}

async function follow(finding: KnownFinding, scene: Scene): Promise<EarlierFinding> {
  const unchanged = { codeChanged: false, leftChange: false };
  // Having a file skipped must not pass for fixing it.
  if (isSecret(finding) || scene.unseen.has(finding.file ?? "")) {
    return { ...finding, ...unchanged };
  }

  const location = scene.code.length > 0 && (await locate(finding, scene));
  if (location) {
    const fix = finding.fixed?.by;
    const fixed = fix && stillHolds(fix, scene.code) ? finding.fixed : undefined;
    const remarks = finding.remarks.filter((remark) => remark !== AWAITING_REVIEW);
    return { ...moveTo(finding, location), remarks, fixed, ...unchanged };
  }
  const leftChange = !scene.files.has(finding.file ?? "");
  const fixed = leftChange && (await isOnBaseNow(finding, scene.tree)) ? ON_BASE : finding.fixed;
  return { ...finding, fixed, codeChanged: true, leftChange };
}

/** A refutation lasts only as long as the code that it quotes. After that, the finding is checked again. */
async function withoutLapsedChecks(
  finding: EarlierFinding,
  tree: ReviewedTree,
): Promise<EarlierFinding> {
  if (!isRefuted(finding)) return finding;
  const found = await Promise.all((finding.checks ?? []).map((check) => isQuoteFound(check, tree)));
  return found.every(Boolean) ? finding : { ...finding, checks: undefined };
}

async function isOnBaseNow(
  { file, code, span }: KnownFinding,
  tree: ReviewedTree,
): Promise<boolean> {
  if (file === undefined || !span || code[span.row]?.sign !== "+") return false;
  const text = await tree.readText(file);
  return code.every((row) => row.sign === "-" || text?.includes(row.text.trim()));
}

/** Where its own code is, if that is unchanged. */
async function locate(finding: KnownFinding, scene: Scene): Promise<Location | undefined> {
  const { span, code, codeDigest } = finding;
  const file = scene.files.get(finding.file ?? "");
  if (!span) {
    // Outside the hunks its own code is what it quotes or, failing that, the patch of its file.
    if ((file ? patchDigest(file) : "") === codeDigest) return finding;
    return file && (await isQuoteFound(finding, scene.tree)) ? finding : undefined;
  }

  const keys = code.map(rowKey);
  const inPlace = file && locateIn(file, { ...finding, span, keys }, false);
  if (inPlace) return hasCauses(file, span.causes) ? inPlace : undefined;

  const own = keys.slice(span.row, span.row + span.length).join("");
  const mayHaveMoved =
    own.length >= MIN_MOVED_LENGTH && !finding.fixed && scene.wasRead.has(finding.file ?? "");
  for (const other of scene.code) {
    const isDestination = mayHaveMoved && !scene.wasRead.has(other.path);
    // A file that the change adds can be renamed without a trace of its old name.
    if (other === file || (file && !isDestination)) continue;
    const moved = locateIn(other, { ...finding, span, keys }, !isDestination);
    if (!moved?.span) continue;
    const isWritten = moved.code[moved.span.row]?.sign !== " ";
    if (isDestination ? isWritten : hasCauses(other, span.causes)) return moved;
  }
  return undefined;
}

/** A guard that is put back leaves no new row for a reviewer to point to. */
function hasCauses(file: DiffFile, causes: string[]): boolean {
  const changed = changedRowsOf(file);
  return causes.every((cause) => changed.has(cause));
}

function locateIn(
  file: DiffFile,
  { keys, codeDigest, span }: Sought,
  mayBeCopy: boolean,
): Location | undefined {
  const index = indexRows(file);
  const copies = index.byKey.get(keys[span.row] ?? "") ?? [];
  const candidates = copies
    .map((first) => ({ at: first.inFile, location: locationAt(file, first, span.length) }))
    .filter(({ location }) => location.codeDigest === codeDigest);

  // With a copy fewer, or among copies elsewhere, equal code is ours only below the same rows.
  const mayBeAnother = mayBeCopy || copies.length < span.copies;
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
