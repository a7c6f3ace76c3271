import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { DAY_MS } from "@pugi/toolkit/storage/age";

/** An open viewer may be about to use a file that nothing on disk names yet. */
const UNUSED_FILE_LIFE_MS = 7 * DAY_MS;

/** Removes the old files in and below a folder, apart from those that are in use. */
export async function removeUnused(
  folder: string,
  isUsed: (relativePath: string) => boolean,
): Promise<void> {
  const names = (await readdir(folder, { recursive: true }).catch(ignoreMissing)) ?? [];
  for (const path of names.filter((name) => !isUsed(name)).map((name) => join(folder, name))) {
    const stats = await stat(path).catch(ignoreMissing);
    const isOld = stats?.isFile() && Date.now() - stats.mtimeMs > UNUSED_FILE_LIFE_MS;
    if (isOld) await rm(path, { force: true });
  }
}
