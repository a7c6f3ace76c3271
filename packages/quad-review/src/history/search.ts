import { setImmediate } from "node:timers/promises";
import type { FileChange } from "../helpers/git/changes.ts";
import { emptyTree, type Repository } from "../helpers/git/repository.ts";
import { toPatches } from "./edits.ts";
import type { History } from "./evidence.ts";
import { type Change, toHits, toPastCommit } from "./hits.ts";
import { followFiles } from "./lineage.ts";
import { OutlineCache } from "./outline-cache.ts";
import { readPatches } from "./patches.ts";
import { isSearched } from "./paths.ts";
import { type Reversal, ReversalFinder } from "./reversals.ts";
import { standingOf } from "./standing.ts";
import { readTimeline, type Step } from "./timeline.ts";

const RECENT_COMMITS = 20;
/** Listing a long history for the first time must leave time to read the commits that it finds. */
const SHARE_FOR_TIMELINE = 0.7;

/** Looks through the first-parent history of `base` for commits that the change undoes. */
export async function searchHistory(
  repository: Repository,
  change: Change & { base: string },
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
  const ours = toPatches(files.filter(({ path }) => isSearched(path)));
  const finder = new ReversalFinder(ours);
  const touches = followFiles(
    steps,
    files.filter(({ path }) => ours.has(path)),
  ).filter(standingOf);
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
    // Model requests are going out from this process meanwhile.
    await setImmediate();
  }
  await outlines.save();
  return { reversals, isComplete: unread === 0 };
}
