// Generated copy of packages/helpers/src/snapshot/walk.ts. Edit that file and run `pnpm sync`.
import { setImmediate as nextTurn } from "node:timers/promises";
import { listFolder, type Listing, recallFolder } from "./listing.ts";
import { lastName } from "./paths.ts";
import { bisect } from "./sorted.ts";
import { encodeFolder, isSkipped } from "./table.ts";
import { EMPTY_TREE, gitMode, MODES, type Tree, writeTree } from "./tree-format.ts";
import type { Visit, Walk } from "./visit.ts";

export interface Subtree {
  id: string;
  /** Its part of the new table. */
  pieces: Buffer[];
}

const FOLDERS_PER_PAUSE = 50;

/** Stores a folder's files and trees, going only where the sweep saw a change. */
export async function walkFolder(walk: Walk, visit: Visit): Promise<Subtree | undefined> {
  const { cached } = visit;
  let listing: Listing | undefined;
  if (cached && visit.trusted) {
    const { changed } = walk;
    const change =
      changed[bisect(changed.length, (index) => (changed[index] ?? 0) < cached.offset)] ?? Infinity;
    if (change >= cached.end) return { id: cached.id(0), pieces: [cached.bytes] };
    if (change > cached.offset) listing = await recallFolder(walk, visit, cached);
  }
  await heedCancel(walk);
  listing ??= await listFolder(walk, visit);
  if (!listing) return undefined;

  const tree: Tree = new Map();
  for (const { name, kind, stamp, id } of listing.rows) {
    if (id && !isSkipped(kind)) tree.set(name, { mode: gitMode(stamp.mode), id });
  }
  const below: Buffer[][] = [];
  for (const subfolder of listing.subfolders) {
    const ceiling = walk.budget.ceilingBelow(visit.ceiling);
    const subtree = await walkFolder(walk, { ...subfolder, ceiling });
    if (!subtree) continue;
    below.push(subtree.pieces);
    if (subtree.id !== EMPTY_TREE) {
      tree.set(lastName(subfolder.path), { mode: MODES.tree, id: subtree.id });
    }
  }
  const id = writeTree(walk.store, tree);
  const own = { name: visit.path, kind: listing.kind, stamp: listing.stamp, id };
  return { id, pieces: encodeFolder([own, ...listing.rows], below.flat()) };
}

/** Ctrl-C can only arrive while the event loop turns. */
async function heedCancel(walk: Walk): Promise<void> {
  if (!walk.store.signal || ++walk.foldersSeen % FOLDERS_PER_PAUSE !== 0) return;
  await nextTurn();
  walk.store.signal.throwIfAborted();
}
