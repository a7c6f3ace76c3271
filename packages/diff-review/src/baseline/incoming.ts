// Sets apart what came by a pull or a checkout: the older tree takes on the same change, so that
// comparing it with the newer one shows only the work that was done here.

import { join } from "node:path";
import { mergeBytes, readBlob } from "../changes/contents.ts";
import { isFileMode } from "../helpers/git/modes.ts";
import { type GitContext, gitBytes } from "../helpers/git/run.ts";
import { childPath, displayPath, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { writeObject } from "../helpers/snapshot/objects/loose.ts";
import { readManifest, type Snapshot } from "../helpers/snapshot/objects/manifest.ts";
import { differenceTest } from "../helpers/snapshot/objects/tree-diff.ts";
import { editTree, type TreeEdits, treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import type { TreeEntry } from "../helpers/snapshot/objects/tree.ts";
import { isRepositoryTop, type Store } from "../helpers/snapshot/store/store.ts";
import { LISTING, parseSides, storeCheckedOut } from "./checked-out.ts";
import { type HeadMove, headMoves, type HeadPosition } from "./head-moves.ts";

export type TimedSnapshot = Snapshot & { time: number };

/** The older side of a comparison. */
export interface Base {
  tree: string;
  /** Of each repository, by its folder. */
  heads: (HeadPosition & { path: RawPath })[];
  /** The files that have taken on a move of HEAD, and a tree that has them as they were before. */
  incoming?: { tree: string; paths: RawPath[]; /** The latest moves. */ reasons: string[] };
  /**
   * How a file stood in `tree` when a checkout took away its committed version `blob`. If that
   * version returns, so does this, and unreviewed commits on another branch are not forgotten.
   */
  parked: { path: RawPath; blob?: string; entry?: TreeEntry }[];
  /** The user's own edits that a turn discarded. An entry is absent for a deletion. */
  discarded?: { path: RawPath; entry?: TreeEntry }[];
  /** When files were last marked as reviewed. */
  markedAt?: number;
}

const MAX_REASONS = 2;
const MAX_PARKED = 10_000;

export function headsOf(store: Store, { manifest, time }: TimedSnapshot): Base["heads"] {
  // A checkpoint of the first release does not name HEAD, so its time has to do.
  const heads: Omit<Base["heads"][number], "time">[] = readManifest(store, manifest).heads ?? [
    { path: "" },
  ];
  return heads.map(({ path, commit }) => ({ path, commit, time }));
}

export function repositoryAt({ worktree, signal }: Store, path: RawPath): GitContext | undefined {
  const root = join(worktree, displayPath(path));
  return isRepositoryTop(root) ? { root, signal } : undefined;
}

/** Returns `base` itself if no HEAD has moved. The caller holds the store's lock. */
export async function followHeads<Kind extends Base>(
  store: Store,
  base: Kind,
  now: TimedSnapshot,
): Promise<Kind> {
  let followed = base;
  for (const head of headsOf(store, now)) {
    const known = base.heads.find(({ path }) => path === head.path);
    if (known && (known.commit === head.commit || known.time > head.time)) continue;
    const repository = repositoryAt(store, head.path);
    const { moves = [], end = head } =
      known && repository ? await headMoves(repository, known, head) : {};
    for (const move of moves) {
      followed = await applyMove(store, followed, { ...move, top: head.path }, now.tree);
    }
    const others = followed.heads.filter((one) => one !== known);
    followed = { ...followed, heads: [...others, { ...head, ...end }] };
  }
  return followed;
}

async function applyMove<Kind extends Base>(
  store: Store,
  base: Kind,
  { from, to, top, ...move }: HeadMove & { top: RawPath },
  currentTree: string,
): Promise<Kind> {
  const repository = repositoryAt(store, top);
  if (!repository) return base;
  const [inBase, onDisk] = [treeLookup(store, base.tree), treeLookup(store, currentTree)];
  const isStored = (name: RawPath, id: string): boolean =>
    [inBase, onDisk].some((find) => find(childPath(top, name))?.id === id);

  const committed = parseSides(
    await gitBytes(repository, ["diff-tree", "-r", ...LISTING, from, to]),
  );
  for (const name of await sparsePaths(repository)) {
    committed.old.delete(name);
    committed.new.delete(name);
  }
  const before = await storeCheckedOut(store, repository, committed.old, isStored);
  const after = await storeCheckedOut(store, repository, committed.new, isStored);

  const parked = new Map(base.parked.map((one) => [`${one.blob} ${one.path}`, one]));
  const edits: TreeEdits = new Map();
  for (const [name, theirs] of after) {
    const path = childPath(top, name);
    const [ours, ancestor] = [inBase(path), before.get(name)];
    const returned = parked.get(`${theirs?.id} ${path}`);
    parked.delete(`${theirs?.id} ${path}`);
    if (ours?.id !== ancestor?.id) {
      parked.set(`${ancestor?.id} ${path}`, { path, blob: ancestor?.id, entry: ours });
    }
    edits.set(path, returned ? returned.entry : await mergeEntries(store, ours, ancestor, theirs));
  }

  const { tree = base.tree, paths = [], reasons = [] } = base.incoming ?? {};
  const known = new Set(paths);
  const added = [...edits.keys()].filter((path) => !known.has(path));
  return {
    ...base,
    tree: editTree(store, base.tree, edits),
    parked: [...parked.values()].slice(-MAX_PARKED),
    incoming: {
      tree: editTree(store, tree, new Map(added.map((path) => [path, inBase(path)]))),
      paths: [...paths, ...added],
      reasons: [...new Set([...reasons, ...move.reasons].toReversed())]
        .slice(0, MAX_REASONS)
        .toReversed(),
    },
  };
}

/** Where the two changes conflict, `ours` stays, and so both are shown. */
async function mergeEntries(
  store: Store,
  ours?: TreeEntry,
  ancestor?: TreeEntry,
  theirs?: TreeEntry,
): Promise<TreeEntry | undefined> {
  if (!ours || !ancestor || !theirs) return ours?.id === ancestor?.id ? theirs : ours;
  const mode = ancestor.mode === theirs.mode ? ours.mode : theirs.mode;
  if (ours.id === ancestor.id) return { mode, id: theirs.id };
  if (![ours, ancestor, theirs].every((entry) => isFileMode(entry.mode))) return ours;
  const merged = await mergeBytes({
    ours: await readBlob(store, ours.id),
    base: await readBlob(store, ancestor.id),
    theirs: await readBlob(store, theirs.id),
  });
  return merged ? { mode, id: writeObject(store, "blob", merged) } : ours;
}

/** The tracked files that a sparse checkout leaves off the disk. */
async function sparsePaths(repository: GitContext): Promise<RawPath[]> {
  const listed = (await gitBytes(repository, ["ls-files", "-tz"])).toString("latin1").split("\0");
  return listed.filter((line) => line.startsWith("S ")).map((line) => line.slice(2));
}

/** The incoming files that still differ. A checkout may have been undone by the next. */
export function incomingPaths(store: Store, { tree, incoming }: Base): RawPath[] {
  return incoming?.paths.filter(differenceTest(store, incoming.tree, tree)) ?? [];
}
