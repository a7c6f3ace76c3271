// Generated copy of packages/helpers/src/snapshot/walk.ts. Edit that file and run `pnpm sync`.
import { listFolder, recallFolder } from "./listing.ts";
import { lastName } from "./paths.ts";
import { bisect } from "./sorted.ts";
import { type Folder, isSkipped } from "./table.ts";
import { EMPTY_TREE, gitMode, MODES, type NamedEntry, writeTree } from "./tree-format.ts";
import type { Visit, Walk } from "./visit.ts";

export interface Subtree {
  id: string;
  /** Its part of the new table. */
  pieces: Buffer[];
}

/** Stores a folder's files and trees, going only where the sweep saw a change. */
export async function walkFolder(walk: Walk, visit: Visit): Promise<Subtree | undefined> {
  const cached = visit.trusted ? visit.cached : undefined;
  const change = cached ? firstChangeFrom(walk, cached.offset) : 0;
  if (cached && change >= cached.end) return { id: cached.id(0), pieces: [cached.bytes] };
  const listing =
    cached && change > cached.offset
      ? await recallFolder(walk, visit, cached)
      : await listFolder(walk, visit);
  if (!listing) return undefined;

  const subtrees: NamedEntry[] = [];
  const below: Buffer[][] = [];
  for (const subfolder of listing.subfolders) {
    const ceiling = walk.budget.ceilingBelow(visit.ceiling);
    const subtree = await walkFolder(walk, { ...subfolder, ceiling });
    if (!subtree) continue;
    below.push(subtree.pieces);
    if (subtree.id !== EMPTY_TREE) {
      subtrees.push({ name: lastName(subfolder.path), mode: MODES.tree, id: subtree.id });
    }
  }
  const id = writeTree(walk.store, capturedFiles(listing.folder), subtrees);
  return { id, pieces: listing.folder.over(id, below.flat()) };
}

function firstChangeFrom({ changed }: Walk, offset: number): number {
  return changed[bisect(changed.length, (index) => (changed[index] ?? 0) < offset)] ?? Infinity;
}

function* capturedFiles(folder: Folder): Generator<NamedEntry> {
  for (const { name, kind, stamp, id } of folder.entries()) {
    if (id && !isSkipped(kind)) yield { name, mode: gitMode(stamp.mode), id };
  }
}
