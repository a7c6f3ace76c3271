import type { Hit } from "../evidence.ts";
import { squeeze } from "../text/blocks.ts";
import { common, sizeOf, tally, undoing } from "../text/delta.ts";
import type { Edit, Patch, View } from "../text/edits.ts";
import { namesIn } from "../text/features.ts";
import { match, type Match, type SharedFile } from "./match.ts";
import { areOldLinesBack, linesUndone } from "./sieve.ts";
import type { Standing } from "./standing.ts";
import {
  EXACT,
  MIN_COVER,
  MIN_DELETED,
  MIN_SIZE,
  NEAR,
  REWORKED,
  TELLING_SIZE,
  WHOLE_EDIT,
} from "./thresholds.ts";

export interface Grade {
  strength: Hit["strength"];
  /** The view in which the reversal shows. */
  view: View;
  /** The more that is undone, the better the hit. */
  weight: number;
}

interface Facts {
  files: SharedFile[];
  standing: Standing;
  change: Patch;
  code: Match;
  /** The match in the first view that can see the past commit. */
  main: Match;
}

const COMPOUND_NAME = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;

/** Whether, and how surely, a past commit is undone. `change` holds our edits to all files. */
export function grade(files: SharedFile[], standing: Standing, change: Patch): Grade | undefined {
  const code = match(files, "code");
  // The code view is blind to a commit that only reorders, or only edits comments or imports.
  const main = code.theirs.total > 0 ? code : match(files, "inPlace");
  const weight = code.undone.total;

  const strength = strengthOf({ files, standing, change, code, main });
  if (strength) return { strength, view: main.view, weight };
  const isBack = standing.partsMatter && restoresOldLines(files, change);
  return isBack ? { strength: "hint", view: "lines", weight } : undefined;
}

function strengthOf({ files, standing, change, code, main }: Facts): Grade["strength"] | undefined {
  const isExact = isExactReversal(files, code, main);
  const isPartial = standing.partsMatter && (isNear(main) || undoesWholeEdit(files, code));
  if ((!isExact && !isPartial) || isMoved(files, main, change)) return undefined;

  const reworked = isReworked(files, code, change);
  if (!isExact) return reworked ? undefined : "hint";

  const isWhole = !reworked && (standing.isCovered || code.undone.gained >= TELLING_SIZE);
  if (isWhole && standing.titledAsFix) return "strong";
  const isWorthHint = (isWhole || standing.titledAsFix) && code.undone.total >= MIN_SIZE;
  return isWorthHint ? "hint" : undefined;
}

function isExactReversal(files: SharedFile[], code: Match, main: Match): boolean {
  const mirrored = isMirrored(code);
  const least = code.undone.gained > 0 ? MIN_SIZE : MIN_DELETED;
  if (mirrored && code.undone.total >= least) return true;
  if (main.cover < MIN_COVER) return false;

  // The place settles a match that is too small to trust, or whose edges git drew differently.
  const { cover, purity } = main.view === "inPlace" ? main : match(files, "inPlace");
  return mirrored ? cover >= NEAR.cover : cover === 1 && purity >= EXACT.purity;
}

function isMirrored({ cover, purity, undone, ours }: Match): boolean {
  // A stale copy of a file also takes away later work, but all that it adds is old.
  const addsOnlyOldCode = undone.gained >= Math.max(MIN_SIZE, EXACT.purity * ours.gained);
  return cover >= EXACT.cover && (purity >= EXACT.purity || addsOnlyOldCode);
}

function isNear({ cover, purity, undone }: Match): boolean {
  return cover >= NEAR.cover && purity >= NEAR.purity && undone.total >= NEAR.size;
}

function undoesWholeEdit(files: SharedFile[], code: Match): boolean {
  if (code.purity < EXACT.purity) return false;
  const theirEdits = files.flatMap(({ theirs }) => theirs.edits.map((edit) => edit.delta("code")));
  return theirEdits.some((edit) => {
    const undone = undoing(code.undoing, edit);
    const least = undone.gained.length > 0 ? WHOLE_EDIT.restored : WHOLE_EDIT.deleted;
    return sizeOf(undone) >= Math.max(least, EXACT.cover * sizeOf(edit));
  });
}

/** The very lines that a fix replaced are back, whatever has been made of its own since. */
function restoresOldLines(files: SharedFile[], change: Patch): boolean {
  // Adding boilerplate that a fix once rewrote, while taking nothing away, leaves the fix standing.
  const onlyAdds = tally(files.map(({ ours }) => ours.code)).lost === 0;
  if (onlyAdds && tally(files.map(({ theirs }) => theirs.code)).gained > 0) return false;

  const undone = files.map(linesUndone);
  if (!areOldLinesBack(files, undone)) return false;
  const notMoved = undone.map((part) => common(part, change.lines));
  return areOldLinesBack(files, notMoved);
}

/** What seems undone comes back in another part of the change. */
function isMoved(files: SharedFile[], main: Match, change: Patch): boolean {
  if (main.view === "code") {
    return sizeOf(common(main.undoing, change.code)) < main.undone.total / 2;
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
function isReworked(files: SharedFile[], code: Match, change: Patch): boolean {
  if (code.undone.gained > REWORKED.restored) return false;
  const edits = files.flatMap(({ theirs }) => theirs.edits);
  const oldNames = new Set(edits.flatMap(({ removed }) => namesIn(removed)));
  const names = files
    .flatMap(({ theirs }) => [...theirs.newNames])
    .filter((name) => !oldNames.has(name));
  const reused = names.filter((name) => change.newNames.has(name));
  if (reused.some((name) => COMPOUND_NAME.test(name))) return true;
  return code.undone.gained <= REWORKED.restoredWithPlainNames && reused.length > names.length / 2;
}
