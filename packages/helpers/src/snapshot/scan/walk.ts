import { MODES } from "../../git/modes.ts";
import { lastName } from "../base/paths.ts";
import { bisect } from "../base/sorted.ts";
import { FolderTable, isSkipped } from "../cache/table.ts";
import { EMPTY_TREE, gitMode, type NamedEntry, writeTree } from "../objects/tree.ts";
import type { FolderVisit, WalkContext } from "./context.ts";
import { listFromDisk, listFromCache } from "./list-folder.ts";

/**
 * Stores a folder's files and trees, going only where a change was found. Returns the id of its
 * tree, or `undefined` when it is gone.
 */
export async function walkFolder(
  walk: WalkContext,
  visit: FolderVisit,
): Promise<string | undefined> {
  const { table } = walk;
  const cached = visit.trusted ? visit.cached : undefined;
  const change = cached ? firstChangeFrom(walk, cached.offset) : 0;
  if (cached && change >= cached.end) {
    table.append(cached.bytes);
    return cached.id(0);
  }
  const openRules = walk.rules.length;
  const listing =
    cached && change > cached.offset
      ? await listFromCache(walk, visit, cached)
      : await listFromDisk(walk, visit);
  if (!listing) return undefined;

  const offset = table.length;
  table.append(listing.folder.ownBytes);
  const subtrees: NamedEntry[] = [];
  for (const subfolder of listing.subfolders) {
    const ceiling = walk.budget.ceilingBelow(visit.ceiling);
    const id = await walkFolder(walk, { ...subfolder, ceiling });
    if (id && id !== EMPTY_TREE) {
      subtrees.push({ name: lastName(subfolder.path), mode: MODES.tree, id });
    }
  }
  const tree = writeTree(walk.store, capturedFiles(listing.folder), subtrees);
  new FolderTable(table.bytes, offset).seal(tree);
  walk.trees.push(tree);
  for (const rules of walk.rules.splice(openRules)) rules.close();
  return tree;
}

function firstChangeFrom({ changed }: WalkContext, offset: number): number {
  return changed[bisect(changed.length, (index) => (changed[index] ?? 0) < offset)] ?? Infinity;
}

function* capturedFiles(folder: FolderTable): Generator<NamedEntry> {
  for (const { name, kind, signature, id } of folder.entries()) {
    if (id && !isSkipped(kind)) yield { name, mode: gitMode(signature.mode), id };
  }
}
