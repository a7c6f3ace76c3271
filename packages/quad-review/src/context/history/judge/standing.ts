import type { Touch } from "../past/lineage.ts";
import type { Step } from "../past/timeline.ts";
import { isTitledAsFix } from "../past/titles.ts";
import { isSearched } from "../paths.ts";
import { MAX_FILES_ELSEWHERE } from "./thresholds.ts";

/** What a past commit's title and list of files say about it, before any patch is read. */
export interface Standing {
  titledAsFix: boolean;
  /** The change touches every searched file that the commit edited. */
  isCovered: boolean;
  /** Undoing only a part of it is worth a hint. */
  partsMatter: boolean;
}

interface Summary {
  titledAsFix: boolean;
  edited: string[];
}

/** A scan asks about one commit for each later commit to the same file. */
const summaries = new WeakMap<Step, Summary>();

/** `undefined` for a commit that no patch could turn into a hit, such as the very first. */
export function standingOf({ step, names }: Touch): Standing | undefined {
  if (step.parent === "") return undefined;
  const { titledAsFix, edited } = summaries.get(step) ?? summarise(step);
  const elsewhere = edited.filter((path) => !names.has(path)).length;
  const isCovered = elsewhere === 0;
  // Deleting any file that has not been edited since it was created would undo its commit.
  if (!titledAsFix && (!isCovered || edited.length === 0)) return undefined;
  return { titledAsFix, isCovered, partsMatter: titledAsFix && elsewhere <= MAX_FILES_ELSEWHERE };
}

function summarise(step: Step): Summary {
  // A file that the commit created does not count: it does nothing once nothing refers to it.
  const created = new Set(step.created);
  const edited = step.paths.filter((path) => !created.has(path) && isSearched(path));
  const summary = { titledAsFix: isTitledAsFix(step), edited };
  summaries.set(step, summary);
  return summary;
}
