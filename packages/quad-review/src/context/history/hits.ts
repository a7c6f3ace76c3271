import type { FileChange } from "../../helpers/git/changes.ts";
import type { GitContext } from "../../helpers/git/run.ts";
import type { Hit, PastCommit } from "./evidence.ts";
import type { Reversal } from "./judge/reversals.ts";
import { followFiles, type Touch } from "./past/lineage.ts";
import { readPatches } from "./past/patches.ts";
import type { Step } from "./past/timeline.ts";
import { declaresRevert, isTitledAsFix } from "./past/titles.ts";
import { addedTests, droppedTests } from "./test-names.ts";

export interface SearchedChange {
  files: FileChange[];
  /** The change's own commit messages, whole. */
  messages: string[];
}

/** Ranks reversals that come newest first, and adds what else the change says about each. */
export async function toHits(
  place: GitContext,
  reversals: Reversal[],
  change: SearchedChange,
  timeline: Step[],
): Promise<Hit[]> {
  if (reversals.length === 0) return [];
  const declaredRevert = change.messages.some(declaresRevert);
  const tests = await droppedTestsByCommit(place, reversals, change.files, timeline);
  const hits = reversals
    .toSorted((a, b) => b.grade.weight - a.grade.weight)
    .map(({ touch, grade, excerpt }) => ({
      strength: grade.strength,
      ...toPastCommit(touch),
      ...excerpt,
      declaredRevert,
      droppedTests: tests.get(touch.step) ?? [],
    }));
  return hits.toSorted((a, b) => rank(b) - rank(a));
}

export function toPastCommit({ step, names }: Touch): PastCommit {
  const { commit, pr, title, date } = step;
  return { commit, pr, title, date, titledAsFix: isTitledAsFix(step), files: [...names.values()] };
}

/** Strong hits, then hints about fixes, then the rest. */
function rank({ strength, titledAsFix }: Hit): number {
  return Number(strength === "strong") + Number(titledAsFix);
}

async function droppedTestsByCommit(
  place: GitContext,
  reversals: Reversal[],
  files: FileChange[],
  timeline: Step[],
): Promise<Map<Step, Hit["droppedTests"]>> {
  const dropped = droppedTests(files);
  const testPaths = new Set(dropped.map(({ file }) => file));
  const undone = new Set(reversals.map(({ touch }) => touch.step));
  const touches = followFiles(
    timeline,
    files.filter(({ path }) => testPaths.has(path)),
  );

  const byCommit = new Map<Step, Hit["droppedTests"]>();
  for await (const past of readPatches(
    place,
    touches.filter(({ step }) => undone.has(step)),
  )) {
    const added = new Map(past.files.map(({ path, hunks }) => [path, new Set(addedTests(hunks))]));
    byCommit.set(
      past.touch.step,
      dropped.filter(({ file, name }) => added.get(file)?.has(name)),
    );
  }
  return byCommit;
}
