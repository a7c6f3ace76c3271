import { UserError } from "@pugi/toolkit/errors";
import { DAY_MS } from "@pugi/toolkit/storage/age";
import { withComparison } from "../helpers/git/comparison.ts";
import { emptyTree, findRepository } from "../helpers/git/repository.ts";
import { gitBytes } from "../helpers/git/run.ts";
import { DEFAULT_RETENTION } from "../helpers/snapshot/base/limits.ts";
import { childPath, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { readManifest } from "../helpers/snapshot/objects/manifest.ts";
import { editTree, treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import { latestSession, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import { activePins } from "../helpers/snapshot/store/pins.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { LISTING, parseSides, storeCheckedOut } from "./checked-out.ts";
import { HeadMarks } from "./head-marks.ts";
import { exactPosition } from "./head-moves.ts";
import { type Base, headsOf, repositoryAt, type TimedSnapshot } from "./incoming.ts";

/** A baseline that is not used lasts as long as checkpoints do. */
export const BASELINE_LIFE_MS = DEFAULT_RETENTION.keepDays * DAY_MS;

/** Format 1 had a baseline for each session, as a pin with this before the session's id. */
const SESSION_PIN = "diff-review/";

/**
 * The start of the latest session, less the work that was uncommitted and unreviewed then. The
 * caller holds the store's lock.
 */
export async function firstBaseline(
  store: Store,
  folder: string,
  now: TimedSnapshot,
): Promise<Base & TimedSnapshot> {
  const [start] = await listCheckpoints(store, await latestSession(store));
  if (!start) throw new UserError("This folder has no checkpoint.", "Send your agent a prompt.");
  const { manifest, time } = start;
  const formatOne = await formatOneBaseline(store, start);
  let { tree } = formatOne ?? start;
  const heads = formatOne
    ? headsOf(store, now).filter(({ path }) => path !== "" && !treeLookup(store, tree)(path))
    : headsOf(store, start);

  for (const head of heads) {
    // Format 1 left nested repositories out.
    if (formatOne) {
      tree = editTree(store, tree, new Map([[head.path, treeLookup(store, now.tree)(head.path)]]));
    }
    tree = await withoutUncommitted(store, tree, head, folder);
    const repository = repositoryAt(store, head.path);
    if (repository) Object.assign(head, await exactPosition(repository, head));
  }
  if (formatOne) heads.push({ path: "", time: formatOne.time });
  return { tree, heads, parked: [], manifest, time };
}

/** The latest review that format 1 recorded, or else the start of its latest session. */
async function formatOneBaseline(
  store: Store,
  start: TimedSnapshot,
): Promise<{ tree: string; time: number } | undefined> {
  const [reviewed] = (await activePins(store))
    .filter(({ name }) => name.startsWith(SESSION_PIN))
    .map(({ tree, until = 0 }) => ({ tree, time: until - BASELINE_LIFE_MS }))
    .toSorted((one, other) => other.time - one.time);
  return reviewed ?? (readManifest(store, start.manifest).heads ? undefined : start);
}

/** `tree` with a repository's changed files as they were committed, or reviewed in a shell. */
async function withoutUncommitted(
  store: Store,
  tree: string,
  { path: top, commit }: { path: RawPath; commit?: string },
  folder: string,
): Promise<string> {
  const root = repositoryAt(store, top)?.root;
  const found = root && (await findRepository(root, store.signal));
  if (!found) return tree;
  const head = commit ?? emptyTree(found);
  const marked = top === "" ? await new HeadMarks(found, folder, head).baseline() : undefined;
  const repository = { ...found, env: marked?.env };

  const comparison = { base: marked?.tree ?? head, head: "worktree" };
  const listing = await withComparison(repository, comparison, (command) =>
    gitBytes(repository, command.args(LISTING), command.options),
  );
  const find = treeLookup(store, tree);
  const isStored = (name: RawPath, id: string): boolean => find(childPath(top, name))?.id === id;
  const old = await storeCheckedOut(store, repository, parseSides(listing).old, isStored);
  return editTree(
    store,
    tree,
    new Map([...old].map(([name, entry]) => [childPath(top, name), entry])),
  );
}
