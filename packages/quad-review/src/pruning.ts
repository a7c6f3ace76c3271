import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/host/errors";
import { writePrivate } from "@pugi/host/storage/files";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_MS = 30 * DAY_MS;

/** Removes the entries of a cache that were last written over 30 days ago. */
export async function pruneDaily(folder: string): Promise<void> {
  const marker = join(folder, "pruned");
  if ((await ageOf(marker)) < DAY_MS) return;
  await writePrivate(marker, "");
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if ((await ageOf(path)) > KEPT_MS) await rm(path, { recursive: true, force: true });
  }
}

async function ageOf(path: string): Promise<number> {
  const stats = await stat(path).catch(ignoreMissing);
  return stats ? Date.now() - stats.mtimeMs : Infinity;
}
