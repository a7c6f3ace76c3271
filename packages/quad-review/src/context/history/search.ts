import { setImmediate } from "node:timers/promises";
import { type FileChange, pathsOf } from "../../helpers/git/changes.ts";
import { emptyTree, type Repository } from "../../helpers/git/repository.ts";
import { factsOf } from "./compare/commit-facts.ts";
import { type Reversal, ReversalFinder } from "./compare/reversals.ts";
import type { History } from "./evidence.ts";
import type { LogEntry } from "./log/entry.ts";
import { followFiles } from "./log/follow-files.ts";
import { readPatches } from "./log/patches.ts";
import { SummaryCache } from "./log/summary-cache.ts";
import { readTimeline } from "./log/timeline.ts";
import { type SearchedChange, toMatches, toPastCommit } from "./matches.ts";
import { type Patches, toPatches } from "./text/edits.ts";
import { isSearched } from "./text/searched-paths.ts";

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
  const timeline = await readTimeline(repository, change.base, {
    follow: change.files.flatMap(pathsOf),
    deadline: timelineDeadline,
  });
  const { reversals, isComplete } = await findReversals(
    repository,
    change.files,
    timeline.entries,
    deadline,
  );
  return {
    hits: await toMatches(repository, reversals, change, timeline.entries),
    recent: followFiles(timeline.entries, change.files, RECENT_COMMITS).map(toPastCommit),
    shallow,
    deadlineReached: !timeline.isComplete || !isComplete,
  };
}

async function findReversals(
  repository: Repository,
  files: FileChange[],
  entries: LogEntry[],
  deadline: AbortSignal,
): Promise<{ reversals: Reversal[]; isComplete: boolean }> {
  const ours = await prepare(files.filter(({ path }) => isSearched(path)));
  const edited = files.filter(({ path }) => ours.has(path));
  const commits = followFiles(entries, edited).filter((related) => factsOf(related) !== undefined);
  const finder = new ReversalFinder(ours);
  const summaries = await SummaryCache.load(repository, commits);
  const suspects = commits.filter((related) => {
    const known = summaries.get(related);
    return !known || finder.mayUndo(related, known);
  });

  const reversals: Reversal[] = [];
  let unread = suspects.length;
  for await (const past of readPatches(repository, suspects, deadline)) {
    const theirs = toPatches(past.files);
    summaries.add(past.related, theirs);
    const reversal = finder.find(past.related, theirs);
    if (reversal) reversals.push(reversal);
    unread--;
    await setImmediate();
  }
  await summaries.save();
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
