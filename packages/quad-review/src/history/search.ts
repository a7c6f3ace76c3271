import { emptyTree, type Repository } from "../helpers/git/repository.ts";
import { toPatches } from "./edits.ts";
import type { History } from "./evidence.ts";
import { type Change, toHits, toPastCommit } from "./hits.ts";
import { followFiles } from "./lineage.ts";
import { readPatches } from "./patches.ts";
import { isSearched } from "./paths.ts";
import { type Reversal, reversalFinder } from "./reversals.ts";
import { readTimeline } from "./timeline.ts";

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
  const { steps, isComplete } = await readTimeline(repository, change.base, timelineDeadline);

  const searched = change.files.filter(({ path, hunks }) => hunks.length > 0 && isSearched(path));
  const touches = followFiles(steps, searched);
  const findReversal = reversalFinder(toPatches(searched));
  const reversals: Reversal[] = [];
  let unread = touches.length;
  for await (const { touch, files } of readPatches(repository, touches, deadline)) {
    const reversal = findReversal(touch, toPatches(files));
    if (reversal) reversals.push(reversal);
    unread--;
  }

  return {
    hits: await toHits(repository, reversals, change, steps),
    recent: followFiles(steps, change.files).slice(0, RECENT_COMMITS).map(toPastCommit),
    shallow,
    deadlineReached: !isComplete || unread > 0,
  };
}
