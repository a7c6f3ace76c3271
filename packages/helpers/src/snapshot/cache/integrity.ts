import { BlobWriter } from "../objects/blobs.ts";
import { hasLoose } from "../objects/loose.ts";
import type { Store } from "../store/store.ts";
import { readCache, type StatCache, writeCache } from "./file.ts";
import { FolderTable } from "./table.ts";

/** How many of the latest objects every scan checks. To check all would double its time. */
export const LATEST_OBJECTS = 500;

/**
 * The cache, unless the store has lost an object that it names. Every later checkpoint would inherit
 * that loss, though the file is still on the disk. All are checked if `isThorough` or a recent one is lost.
 */
export function readIntactCache(store: Store, { isThorough = false } = {}): StatCache | undefined {
  const cache = readCache(store);
  if (!cache) return undefined;
  const { summary, top } = cache;
  if (!hasLoose(store, top.id(0)) || !hasLoose(store, summary.manifest)) return undefined;

  const latestObjects = summary.latestObjects.filter((id) => hasLoose(store, id));
  if (!isThorough && latestObjects.length === summary.latestObjects.length) return cache;
  if (!hasAllObjects(store, top)) return undefined;
  const intact = { summary: { ...summary, latestObjects }, top };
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
