import { BlobWriter } from "../objects/blobs.ts";
import { hasLoose } from "../objects/loose.ts";
import type { Store } from "../store/store.ts";
import { type LatestObjects, readCache, type StatCache, writeCache } from "./file.ts";
import { FolderTable } from "./table.ts";

/** Every scan checks so many of the latest objects. To check all would double its time. */
const CHECKED = { blobs: 500, trees: 50 };

export function addLatest(
  earlier: LatestObjects | undefined,
  written: LatestObjects,
): LatestObjects {
  return {
    blobs: [...(earlier?.blobs ?? []), ...written.blobs].slice(-CHECKED.blobs),
    trees: [...(earlier?.trees ?? []), ...written.trees].slice(-CHECKED.trees),
  };
}

/**
 * The cache, unless the store has lost an object that it names. Every later checkpoint would inherit
 * that loss, though the file is still on the disk. All are checked if `isThorough` or a recent one is lost.
 */
export function readIntactCache(store: Store, { isThorough = false } = {}): StatCache | undefined {
  const cache = readCache(store);
  if (!cache) return undefined;
  const { summary, top } = cache;
  if (!hasLoose(store, top.id(0)) || !hasLoose(store, summary.manifest)) return undefined;

  const { blobs, trees } = summary.latest;
  const isThere = (id: string) => hasLoose(store, id);
  if (!isThorough && blobs.every(isThere) && trees.every(isThere)) return cache;
  if (!hasAllObjects(store, top)) return undefined;
  // Those that are missing were pruned, and need not be looked for again.
  const latest = { blobs: blobs.filter(isThere), trees: trees.filter(isThere) };
  const intact = { summary: { ...summary, latest }, top };
  writeCache(store, intact);
  return intact;
}

function hasAllObjects(store: Store, top: FolderTable): boolean {
  const blobs = new BlobWriter(store);
  try {
    return top.all().every((folder) => {
      const files = [...folder.entries()];
      return hasLoose(store, folder.id(0)) && files.every(({ id }) => !id || blobs.has(id));
    });
  } finally {
    blobs.close();
  }
}
