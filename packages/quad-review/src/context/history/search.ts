import { setImmediate } from "node:timers/promises";
import type { FileChange } from "../../helpers/git/changes.ts";
import { emptyTree, type Repository } from "../../helpers/git/repository.ts";
import type { History } from "./evidence.ts";
import { type SearchedChange, toHits, toPastCommit } from "./hits.ts";
import { type Reversal, ReversalFinder } from "./judge/reversals.ts";
import { standingOf } from "./judge/standing.ts";
import { followFiles } from "./past/lineage.ts";
import { OutlineCache } from "./past/outline-cache.ts";
import { readPatches } from "./past/patches.ts";
import { readTimeline, type Step } from "./past/timeline.ts";
import { isSearched } from "./paths.ts";
import { type Patches, toPatches } from "./text/edits.ts";

const RECENT_COMMITS = 20;
/** Listing a long history for the first time must leave time to read the commits that it finds. */
const SHARE_FOR_TIMELINE = 0.7;

/** Looks through the first-parent history of `base` for commits that the change undoes. */
export async function searchHistory(
  repository: Repository,
  change: SearchedChange & { base: string },
  { deadlineMs }: { deadlineMs: number },
): Promise<History> {
  const shallow = repository.isShallow;
  if (change.base === emptyTree(repository)) {
    return { hits: [], recent: [], shallow, deadlineReached: false };
  }
  const deadline = AbortSignal.timeout(deadlineMs);
  const timelineDeadline = AbortSignal.timeout(Math.ceil(deadlineMs * SHARE_FOR_TIMELINE));
  const timeline = await readTimeline(repository, change.base, timelineDeadline);
  const { reversals, isComplete } = await findReversals(
    repository,
    change.files,
    timeline.steps,
    deadline,
  );
  return {
    hits: await toHits(repository, reversals, change, timeline.steps),
    recent: followFiles(timeline.steps, change.files, RECENT_COMMITS).map(toPastCommit),
    shallow,
    deadlineReached: !timeline.isComplete || !isComplete,
  };
}

async function findReversals(
  repository: Repository,
  files: FileChange[],
  steps: Step[],
  deadline: AbortSignal,
): Promise<{ reversals: Reversal[]; isComplete: boolean }> {
  const ours = await prepare(files.filter(({ path }) => isSearched(path)));
  const edited = files.filter(({ path }) => ours.has(path));
  const touches = followFiles(steps, edited).filter((touch) => standingOf(touch) !== undefined);
  const finder = new ReversalFinder(ours);
  const outlines = await OutlineCache.load(repository, touches);
  const suspects = touches.filter((touch) => {
    const known = outlines.get(touch);
    return !known || finder.mayUndo(touch, known);
  });

  const reversals: Reversal[] = [];
  let unread = suspects.length;
  for await (const past of readPatches(repository, suspects, deadline)) {
    const theirs = toPatches(past.files);
    outlines.add(past.touch, theirs);
    const reversal = finder.find(past.touch, theirs);
    if (reversal) reversals.push(reversal);
    unread--;
    await setImmediate();
  }
  await outlines.save();
  return { reversals, isComplete: unread === 0 };
}

/** Like the loop over past commits, this pauses often: the model requests share the event loop. */
async function prepare(files: FileChange[]): Promise<Patches> {
  const patches: Patches = new Map();
  for (const file of files) {
    for (const [path, patch] of toPatches([file])) patches.set(path, patch);
    await setImmediate();
  }
  return patches;
}
