// The thresholds are a trade between missed reversals and alarms on ordinary commits. Run
// bench/history-evaluation.ts after changing one; docs/history.md has the figures to compare with.
import { common, sizeOf, undoing } from "./delta.ts";
import type { Patch, View } from "./edits.ts";
import type { Hit } from "./evidence.ts";
import { namesIn } from "./features.ts";
import { match, type Match, type SharedFile } from "./match.ts";

/** A past commit set against the change. */
export interface Suspect {
  files: SharedFile[];
  titledAsFix: boolean;
  /** How many other searched files it edited, where it still stands. */
  filesElsewhere: number;
}

export interface Grade {
  strength: Hit["strength"];
  /** The view in which the reversal shows. */
  view: View;
  /** The more that is undone, the better the hit. */
  weight: number;
}

const EXACT = { cover: 0.95, purity: 0.9 };
const NEAR = { cover: 0.7, purity: 0.6, size: 8 };
/** The size from which one whole edit of a fix is worth a hint: as old code back, or as new gone. */
const WHOLE_EDIT = { restored: 12, deleted: 20 };
const OLD_LINES = { share: 0.9, words: 3 };
/** Fewer trigrams than this match by chance. */
const MIN_SIZE = 3;
/** With this much of the old code back, a file is undone whatever became of the commit's others. */
const TELLING_SIZE = 8;
/** Hints look for parts of a fix, and a part of a wide one means little. */
const MAX_FILES_ELSEWHERE = 1;
const COMPOUND_NAME = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;

/** Whether, and how surely, `change` (its edits in all files) undoes a past commit. */
export function grade(suspect: Suspect, change: Patch): Grade | undefined {
  const { files, titledAsFix, filesElsewhere } = suspect;
  const code = match(files, "code");
  const weight = code.undone.total;
  const exactIn = exactView(files, code);
  const mayBePartial = titledAsFix && filesElsewhere <= MAX_FILES_ELSEWHERE;
  const partial = mayBePartial && (isNear(code) || undoesWholeEdit(files, code));

  if ((exactIn || partial) && !isMoved(code, change) && !isReworked(files, code, change)) {
    const whole = exactIn && (filesElsewhere === 0 || code.undone.gained >= TELLING_SIZE);
    if (whole && titledAsFix) return { strength: "strong", view: exactIn, weight };
    if (partial || (whole && weight >= MIN_SIZE)) return { strength: "hint", view: "code", weight };
  }
  if (mayBePartial && restoresOldLines(files, change)) {
    return { strength: "hint", view: "lines", weight };
  }
  return undefined;
}

function exactView(files: SharedFile[], code: Match): View | undefined {
  const { cover, purity, undone, ours, theirs } = code;
  // A stale copy of a file also takes away later work, but all that it adds is old.
  const addsOnlyOldCode = undone.gained >= Math.max(MIN_SIZE, EXACT.purity * ours.gained);
  if (cover >= EXACT.cover && (purity >= EXACT.purity || addsOnlyOldCode)) return "code";

  // The code view is blind to a commit that only reorders, or only edits comments or imports, and
  // blurred where git draws the edges of a block differently.
  if (undone.total === 0 && theirs.total > 0) return undefined;
  const inPlace = match(files, "inPlace");
  return inPlace.cover === 1 && inPlace.purity >= EXACT.purity ? "inPlace" : undefined;
}

function isNear({ cover, purity, undone }: Match): boolean {
  return cover >= NEAR.cover && purity >= NEAR.purity && undone.total >= NEAR.size;
}

function undoesWholeEdit(files: SharedFile[], code: Match): boolean {
  if (code.purity < EXACT.purity) return false;
  return files.some(({ theirs }) =>
    theirs.edits.some((edit) => {
      const { gained, total } = sizeOf(undoing(code.undoing, edit.delta("code")));
      const least = gained > 0 ? WHOLE_EDIT.restored : WHOLE_EDIT.deleted;
      return total >= Math.max(least, EXACT.cover * sizeOf(edit.delta("code")).total);
    }),
  );
}

/** The very lines that a fix replaced are back, whatever has been made of its own since. */
function restoresOldLines(files: SharedFile[], change: Patch): boolean {
  const back = files.map(({ ours, theirs }) => undoing(ours.delta("lines"), theirs.delta("lines")));
  const words = sizeOf(...back.map((part) => common(part, change.delta("lines")))).gained;
  if (words < OLD_LINES.words) return false;
  return (
    words >= OLD_LINES.share * sizeOf(...files.map(({ theirs }) => theirs.delta("lines"))).lost
  );
}

/** Most of what seems undone cancels out against another part of the change. */
function isMoved(code: Match, change: Patch): boolean {
  return sizeOf(common(code.undoing, change.delta("code"))).total < code.undone.total / 2;
}

/** Next to no old code is back, and the names that the commit brought in turn up in new code. */
function isReworked(files: SharedFile[], code: Match, change: Patch): boolean {
  if (code.undone.gained > 1) return false;
  const edits = files.flatMap(({ theirs }) => theirs.edits);
  const old = new Set(edits.flatMap(({ removed }) => namesIn(removed)));
  const names = files
    .flatMap(({ theirs }) => [...theirs.newNames()])
    .filter((name) => !old.has(name));
  const reused = names.filter((name) => change.newNames().has(name));
  return reused.length > names.length / 2 || reused.some((name) => COMPOUND_NAME.test(name));
}
