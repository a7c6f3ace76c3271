import { squeeze } from "@pugi/toolkit/text/format";
import { withoutComments } from "../text/code.ts";
import { common, sizeOf } from "../text/delta.ts";
import type { Edit, Patch, View } from "../text/edits.ts";
import { namesIn } from "../text/features.ts";
import { isCoincidence } from "./coincidence.ts";
import type { CommitFacts } from "./commit-facts.ts";
import { overlap, type Overlap, type SharedFile } from "./overlap.ts";
import { restoresOldLines, undoesPart } from "./partial.ts";
import { onlyPinsVersions } from "./pins.ts";
import { isRewordedReversal } from "./reworded.ts";
import {
  ALMOST_EXACT,
  EXACT,
  MIN_COVERAGE,
  MIN_DELETED,
  MIN_SIZE,
  NEAR,
  REWORKED,
  TELLING_SIZE,
} from "./thresholds.ts";

/** Only `whole` can be a strong match. What is `harmless` to undo brings no bug back. */
type Extent = "whole" | "part" | "harmless";

export interface Rating {
  extent: Extent;
  /** The view in which the reversal shows. */
  view: View;
  /** The more that is undone, the better the match. */
  weight: number;
}

interface Comparison {
  files: SharedFile[];
  facts: CommitFacts;
  change: Patch;
  code: Overlap;
  /** The overlap in the first view that can see the past commit. */
  main: Overlap;
}

const COMPOUND_NAME = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;

/** Whether, and how surely, a past commit is undone. `change` holds our edits to all files. */
export function rate(files: SharedFile[], facts: CommitFacts, change: Patch): Rating | undefined {
  const code = overlap(files, "code");
  // The code view is blind to a commit that only reorders, or only edits comments or imports.
  const main = code.theirs.total > 0 ? code : overlap(files, "inPlace");
  const weight = code.undone.total;

  // With none of the commit's own code gone, all rests on the old code that is back.
  const restsOnOldCode = code.undone.gained > 0 && code.undone.lost === 0;
  if (restsOnOldCode && isCoincidence(files)) return undefined;

  const extent = extentOf({ files, facts, change, code, main });
  const part = { extent: "part", view: main.view, weight } as const;
  if (extent) {
    const isHarmless = onlyEditsComments(files) || onlyPinsVersions(files);
    return { ...part, extent: isHarmless ? "harmless" : extent };
  }
  if (!facts.partsMatter) return undefined;
  if (restoresOldLines(files, change) && !isCoincidence(files)) return { ...part, view: "lines" };
  return isRewordedReversal(files) ? part : undefined;
}

function extentOf({ files, facts, change, code, main }: Comparison): Extent | undefined {
  const isExact = isExactReversal(files, code, main);
  const isPartial = facts.partsMatter ? undoesPart(files, code) : isAlmostExact(code, facts);
  if ((!isExact && !isPartial) || isMoved(files, main, change)) return undefined;

  const reworked = isReworked(files, code, change);
  if (!isExact) return reworked ? undefined : "part";

  const isSizeable = code.undone.total >= MIN_SIZE;
  const isWhole = !reworked && (facts.isMostlyCovered || code.undone.gained >= TELLING_SIZE);
  if (!isWhole) return facts.mayBeFix && isSizeable ? "part" : undefined;
  return facts.mayBeFix || isSizeable ? "whole" : undefined;
}

function isExactReversal(files: SharedFile[], code: Overlap, main: Overlap): boolean {
  const mirrored = isMirrored(code);
  const least = code.undone.gained > 0 ? MIN_SIZE : MIN_DELETED;
  if (mirrored && code.undone.total >= least) return true;
  if (main.coverage < MIN_COVERAGE) return false;

  // The place settles an overlap that is too small to trust, or whose edges git drew differently.
  const { coverage, purity } = main.view === "inPlace" ? main : overlap(files, "inPlace");
  return mirrored ? coverage >= NEAR.coverage : coverage === 1 && purity >= EXACT.purity;
}

function isMirrored({ coverage, purity, undone, ours }: Overlap): boolean {
  // A stale copy of a file also takes away later work, but all that it adds is old.
  const addsOnlyOldCode = undone.gained >= Math.max(MIN_SIZE, EXACT.purity * ours.gained);
  return coverage >= EXACT.coverage && (purity >= EXACT.purity || addsOnlyOldCode);
}

function isAlmostExact({ coverage, purity, undone }: Overlap, { isCovered }: CommitFacts): boolean {
  const isMost = coverage >= ALMOST_EXACT.coverage && purity >= EXACT.purity;
  return isCovered && isMost && undone.gained >= ALMOST_EXACT.restored;
}

/** Comments come and go as code is tidied, and no bug returns with that. */
function onlyEditsComments(files: SharedFile[]): boolean {
  return files.every(({ path, theirs }) => {
    const codeIn = (lines: string[]) => squeeze(withoutComments(lines, path));
    return theirs.edits.every(({ block }) => codeIn(block.removed) === codeIn(block.added));
  });
}

/** What seems undone comes back in another part of the change. */
function isMoved(files: SharedFile[], main: Overlap, change: Patch): boolean {
  if (main.view === "code") {
    return sizeOf(common(main.undoing, change.code)) <= sizeOf(main.undoing) / 2;
  }

  const theirEdits = files.flatMap(({ theirs }) => theirs.edits);
  const [old, kept] = [linesOf(theirEdits, "removed"), linesOf(change.edits, "added")];
  const brought = [...linesOf(theirEdits, "added")].filter((line) => line !== "" && !old.has(line));
  return brought.length > 0 && brought.every((line) => kept.has(line));
}

function linesOf(edits: Edit[], side: "removed" | "added"): Set<string> {
  return new Set(edits.flatMap(({ block }) => block[side].map(squeeze)));
}

/** Little old code is back, and the names that the commit brought in turn up in new code. */
function isReworked(files: SharedFile[], code: Overlap, change: Patch): boolean {
  if (code.undone.gained > REWORKED.restored) return false;
  const edits = files.flatMap(({ theirs }) => theirs.edits);
  const oldCode = edits.flatMap(({ removed, block }) => [removed, ...block.above, ...block.below]);
  const oldNames = new Set(oldCode.flatMap(namesIn));
  const names = files
    .flatMap(({ theirs }) => [...theirs.newNames])
    .filter((name) => !oldNames.has(name));
  if (names.some((name) => COMPOUND_NAME.test(name) && change.newNames.has(name))) return true;

  // Any large change has the plain names somewhere, so they count only in the commit's own files.
  const reused = names.filter((name) => files.some(({ ours }) => ours.newNames.has(name)));
  return code.undone.gained <= REWORKED.restoredWithPlainNames && reused.length > names.length / 2;
}
