// Generated copy of packages/helpers/src/snapshot/walk.ts. Edit that file and run `pnpm sync`.
import { listFolder, type Listing, recallFolder } from "./listing.ts";
import { lastName, type RawPath } from "./paths.ts";
import { firstFrom } from "./sorted.ts";
import { encodeFolder, isSkipped } from "./table.ts";
import { EMPTY_TREE, gitMode, MODES, type Tree, writeTree } from "./tree-format.ts";
import type { Visit, Walk } from "./visit.ts";

export interface Subtree {
  path: RawPath;
  id: string;
  /** Its part of the new table. */
  pieces: Buffer[];
}

/** Stores a folder's files and trees, going only where the sweep saw a change. */
export async function walkFolder(walk: Walk, visit: Visit): Promise<Subtree | undefined> {
  const { path, cached } = visit;
  let listing: Listing | undefined;
  if (cached && visit.trusted) {
    const change = firstFrom(walk.changed, cached.offset) ?? Infinity;
    if (change >= cached.end) return { path, id: cached.id(0), pieces: [cached.bytes] };
    if (change > cached.offset) listing = recallFolder(walk, visit, cached);
  }
  listing ??= await listFolder(walk, visit);
  if (!listing) return undefined;

  const subtrees = await walkAll(walk, listing.subfolders);
  const tree: Tree = new Map();
  for (const { name, kind, stamp, id } of listing.rows) {
    if (id && !isSkipped(kind)) tree.set(name, { mode: gitMode(stamp.mode), id });
  }
  for (const subtree of subtrees.filter(({ id }) => id !== EMPTY_TREE)) {
    tree.set(lastName(subtree.path), { mode: MODES.tree, id: subtree.id });
  }
  const id = writeTree(walk.store, tree);
  const own = { name: path, kind: listing.kind, stamp: listing.stamp, id };
  const below = subtrees.flatMap((subtree) => subtree.pieces);
  return { path, id, pieces: encodeFolder([own, ...listing.rows], below) };
}

/** Siblings go together to share git processes. None may run on after a failure frees the lock. */
async function walkAll(walk: Walk, visits: Visit[]): Promise<Subtree[]> {
  const results = await Promise.allSettled(visits.map((visit) => walkFolder(walk, visit)));
  return results.flatMap((result) => {
    if (result.status === "rejected") throw result.reason;
    return result.value ?? [];
  });
}
