import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "../errors.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;

/** Milliseconds since the last write. What does not exist is older than anything. */
export async function ageOf(path: string): Promise<number> {
  const stats = await stat(path).catch(ignoreMissing);
  return stats ? Date.now() - stats.mtimeMs : Infinity;
}

/** Removes the files in and below a folder that have not been written for so long, unless in use. */
export async function removeOldFiles(
  folder: string,
  maxAgeMs: number,
  isUsed?: (relativePath: string) => boolean,
): Promise<void> {
  const names = (await readdir(folder, { recursive: true }).catch(ignoreMissing)) ?? [];
  for (const path of names.filter((name) => !isUsed?.(name)).map((name) => join(folder, name))) {
    const stats = await stat(path).catch(ignoreMissing);
    if (stats?.isFile() && Date.now() - stats.mtimeMs > maxAgeMs) await rm(path, { force: true });
  }
}
