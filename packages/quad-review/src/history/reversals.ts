import { Patch, type Patches } from "./edits.ts";
import { type Excerpt, excerpt } from "./excerpt.ts";
import { type Grade, grade } from "./grade.ts";
import type { Touch } from "./lineage.ts";
import { isSearched } from "./paths.ts";
import { isTitledAsFix } from "./titles.ts";

/** A past commit that the change undoes. */
export interface Reversal {
  touch: Touch;
  grade: Grade;
  excerpt: Excerpt;
}

/** Prepares a change, and returns the test of whether it undoes a past commit. */
export function reversalFinder(
  change: Patches,
): (touch: Touch, past: Patches) => Reversal | undefined {
  const everyEdit = new Patch([...change.values()].flatMap(({ edits }) => edits));

  return (touch, past) => {
    const files = [...past].flatMap(([path, theirs]) => {
      const ours = change.get(path);
      return ours ? [{ path, ours, theirs }] : [];
    });
    const titledAsFix = isTitledAsFix(touch.step.title);
    const found = grade(
      { files, titledAsFix, filesElsewhere: filesElsewhere(touch, past) },
      everyEdit,
    );
    return found && { touch, grade: found, excerpt: excerpt(files, found.view) };
  };
}

/** A file that the commit created does not count: it does nothing once nothing refers to it. */
function filesElsewhere({ step, names }: Touch, compared: Patches): number {
  const created = new Set(step.created);
  const others = step.paths.filter((path) => !compared.has(names.get(path) ?? ""));
  return others.filter((path) => !created.has(path) && isSearched(path)).length;
}
