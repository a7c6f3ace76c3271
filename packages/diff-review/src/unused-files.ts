import { DAY_MS, removeOldFiles } from "@pugi/toolkit/storage/age";

/** An open viewer may be about to use a file that nothing on disk names yet. */
const UNUSED_FILE_LIFE_MS = 7 * DAY_MS;

export function removeUnused(folder: string, isUsed: (path: string) => boolean): Promise<void> {
  return removeOldFiles(folder, UNUSED_FILE_LIFE_MS, isUsed);
}
