import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { ageOf, DAY_MS } from "@pugi/toolkit/storage/age";
import { writePrivate } from "@pugi/toolkit/storage/files";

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
