// Programs repeat short lines, so one that a fix removed may turn up again with nothing undone.

import { squeeze } from "@pugi/toolkit/text/format";
import type { Edit } from "../text/edits.ts";
import { namesIn, tokensOf } from "../text/features.ts";
import type { SharedFile } from "./overlap.ts";
import { COMMON_CODE } from "./thresholds.ts";

/** A line of nothing but these says nothing about where it stands. */
const COMMON_WORDS = new Set(
  "await break catch const continue ctx def else elif end err error except false False func function let nil None null pass raise result return self this throw true True try undefined value var".split(
    " ",
  ),
);

/** Whether the little code that a commit removed is back only in part, or only as a habit. */
export function isCoincidence(files: SharedFile[]): boolean {
  const removals = files.flatMap(({ ours, theirs }) =>
    theirs.edits.filter(removesCode).map((past) => ({ past, edits: ours.edits })),
  );
  const size = removals.reduce((total, { past }) => total + tokensOf(past.removed).length, 0);
  if (size === 0 || size > COMMON_CODE.tokens) return false;
  return !removals.some(({ past, edits }) => edits.some((own) => bringsBack(own, past)));
}

function bringsBack(own: Edit, past: Edit): boolean {
  const [names, ownNames] = [namesIn(past.removed), new Set(namesIn(own.added))];
  const isSamePlace = neighbours(own).some((line) => neighbours(past).includes(line));
  const lacking = names.filter((name) => !ownNames.has(name)).length;
  // In a list of like lines, one that differs in a name is just another item.
  if (lacking > (past.added.trim() === "" ? 0 : names.length / 2)) return false;
  if (isSamePlace) return true;

  const isNewCode =
    !removesCode(own) &&
    tokensOf(own.added).length > COMMON_CODE.growth * tokensOf(past.removed).length;
  return !isNewCode && names.some((name) => !COMMON_WORDS.has(name));
}

function removesCode({ removed }: Edit): boolean {
  return /\w/.test(removed);
}

function neighbours({ block: { above, below } }: Edit): string[] {
  const lines = [...above, ...below];
  return lines.filter((line) => namesIn(line).some((name) => !COMMON_WORDS.has(name))).map(squeeze);
}
