import type { GitContext } from "../../helpers/git/run.ts";
import { type Reversal, ReversalFinder } from "./judge/reversals.ts";
import type { Touch } from "./past/lineage.ts";
import { readPatches } from "./past/patches.ts";
import type { Step } from "./past/timeline.ts";
import { isSearched } from "./paths.ts";
import { type Patch, type Patches, toPatches } from "./text/edits.ts";

export interface Judged {
  step: Step;
  /** What it undid, newest first. `undefined` for a commit that is only history to the others. */
  reversals?: Reversal[];
  /** The share of the work that is done. */
  progress: number;
}

/** What has been done to one file so far, oldest first. */
type Past = { step: Step; order: number; pathThen: string; patch: Patch }[];

/**
 * Judges each of the newest `count` steps against the steps before it, as a search from its parent
 * would. Going forward through time reads each patch once, where a search for each would read most
 * of them hundreds of times. A step to no searched file is passed over.
 */
export async function* judgeForward(
  place: GitContext,
  steps: Step[],
  count: number,
): AsyncGenerator<Judged> {
  const judged = new Set(steps.slice(0, count));
  const touches = neededTouches(steps, judged).toReversed();
  const pasts = new Map<string, Past>();
  let order = 0;
  for await (const { touch, files } of readPatches(place, touches)) {
    const { step } = touch;
    const renamed = step.renames?.map(([path, oldPath]) => [path, pasts.get(oldPath)] as const);
    for (const [path, past = []] of renamed ?? []) pasts.set(path, [...past]);

    const patches = toPatches(files);
    const change = new Map([...patches].filter(([path]) => isSearched(path)));
    const reversals = judged.has(step) ? findReversals(change, pasts) : undefined;
    for (const [path, patch] of patches) {
      const past = pasts.get(path) ?? [];
      past.push({ step, order, pathThen: path, patch });
      pasts.set(path, past);
    }
    yield { step, reversals, progress: ++order / touches.length };
  }
}

/** The judged steps, and every earlier one that touched their files under any name. */
function neededTouches(steps: Step[], judged: Set<Step>): Touch[] {
  const needed = new Set<string>();
  return steps.flatMap((step) => {
    const paths = step.paths.filter(
      (path) => needed.has(path) || (judged.has(step) && isSearched(path)),
    );
    for (const path of paths) needed.add(path);
    for (const [path, oldPath] of step.renames ?? []) {
      if (needed.has(path)) needed.add(oldPath);
    }
    return paths.length === 0 ? [] : [{ step, names: new Map(paths.map((path) => [path, path])) }];
  });
}

function findReversals(change: Patches, pasts: Map<string, Past>): Reversal[] {
  const suspects = new Map<Step, Touch & { order: number; patches: Patches }>();
  for (const path of change.keys()) {
    for (const { step, order, pathThen, patch } of pasts.get(path) ?? []) {
      const suspect = suspects.get(step) ?? { step, order, names: new Map(), patches: new Map() };
      suspect.names.set(pathThen, path);
      suspect.patches.set(path, patch);
      suspects.set(step, suspect);
    }
  }
  const finder = new ReversalFinder(change);
  return [...suspects.values()]
    .toSorted((a, b) => b.order - a.order)
    .flatMap((suspect) => finder.find(suspect, suspect.patches) ?? []);
}
