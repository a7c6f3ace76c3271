// An agent that discards the user's own edit, as `git stash` does, leaves that file as it was last
// reviewed. So that the loss still shows, such a file is compared with the edit until it is marked.

import { diskPath, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import { differenceTest, differingFiles } from "../helpers/snapshot/objects/tree-diff.ts";
import { editTree, treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import { fileOf } from "../helpers/snapshot/objects/tree.ts";
import type { Checkpoint } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { listTurns } from "../turns.ts";
import type { Base } from "./incoming.ts";

const MAX_FILES = 10_000;
const SEARCHED_TURNS = 50;

/** Adds the edits that were discarded since `turnStart`, and drops those whose file has changed again. */
export async function trackDiscarded<Kind extends Base>(
  store: Store,
  baseline: Kind,
  now: string,
  turnStart?: Checkpoint,
): Promise<Kind> {
  const { discarded = [], markedAt = 0, incoming } = baseline;
  const differs = differenceTest(store, baseline.tree, now);
  const kept = discarded.filter(({ path }) => !differs(path));
  const isSame = kept.length === discarded.length;
  // After a review in mid-turn, the agent's own edits also match the baseline.
  if (turnStart && turnStart.time > markedAt) {
    const known = new Set([...kept.map(({ path }) => path), ...(incoming?.paths ?? [])]);
    const find = treeLookup(store, now);
    const isLeftOut = (path: RawPath) => !find(path) && tryLstat(diskPath(store.worktree, path));
    const reverted = differingFiles(store, turnStart.tree, now)
      .filter((path) => !differs(path) && !known.has(path) && !isLeftOut(path))
      .slice(0, MAX_FILES);
    const added = await userEdits(store, turnStart, reverted);
    if (added.length > 0) return { ...baseline, discarded: [...kept, ...added] };
  }
  return isSame ? baseline : { ...baseline, discarded: kept };
}

/** The tree that the working files are compared with. */
export function comparedTree(store: Store, { tree, discarded = [] }: Base): string {
  if (discarded.length === 0) return tree;
  return editTree(store, tree, new Map(discarded.map(({ path, entry }) => [path, entry])));
}

/** These files as a checkpoint has them, less those that an earlier turn left so. */
async function userEdits(store: Store, { tree, time }: Checkpoint, paths: RawPath[]) {
  if (paths.length === 0) return [];
  let own = paths;
  for (const { start, end } of (await listTurns(store)).slice(-SEARCHED_TURNS)) {
    if (!end || end.time > time) continue;
    const changedInTurn = differenceTest(store, start.tree, end.tree);
    const changedSince = differenceTest(store, end.tree, tree);
    own = own.filter((path) => !changedInTurn(path) || changedSince(path));
  }
  const find = treeLookup(store, tree);
  return own.map((path) => ({ path, entry: fileOf(find(path)) }));
}
