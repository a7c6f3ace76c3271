// Generated copy of packages/helpers/src/git/scratch-index.ts. Edit that file and run `pnpm sync`.
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import type { Repository } from "./repository.ts";

export type IndexVariable = { GIT_INDEX_FILE: string };

/** Lends `work` an empty index in place of the user's. */
export function withScratchIndex<Result>(
  work: (env: IndexVariable) => Promise<Result>,
): Promise<Result> {
  return withScratchFolder((folder) => work({ GIT_INDEX_FILE: join(folder, "index") }));
}

export async function withScratchFolder<Result>(
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "pugi-index-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Git trusts an entry's stat data only if it is older than the index, so the time must stay. */
export async function copyIndex({ gitDir }: Repository, copy: string): Promise<void> {
  await cp(join(gitDir, "index"), copy, { preserveTimestamps: true }).catch(ignoreMissing);
}
