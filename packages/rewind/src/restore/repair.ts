import { rmSync } from "node:fs";
import { GitError } from "../helpers/git/run.ts";
import { dropCache } from "../helpers/snapshot/cache/file.ts";
import { DamagedStoreError, loosePath, readLoose } from "../helpers/snapshot/objects/loose.ts";
import { type Store, withLock } from "../helpers/snapshot/store/store.ts";

/**
 * Runs `work` under the store's lock. If it meets a bad object, that object and the stat cache are
 * dropped, so that later checkpoints store the content anew and do not inherit the damage.
 */
export function withRepair<Result>(store: Store, work: () => Promise<Result>): Promise<Result> {
  return withLock(store, async () => {
    try {
      return await work();
    } catch (cause) {
      const id = damagedObject(cause);
      if (id === undefined) throw cause;
      dropCache(store);
      if (isCorrupt(store, id)) rmSync(loosePath(store, id), { force: true });
      throw new DamagedStoreError(store, id, { cause });
    }
  });
}

function damagedObject(error: unknown): string | undefined {
  if (error instanceof DamagedStoreError) return error.id;
  return error instanceof GitError ? /\b[0-9a-f]{40}\b/.exec(error.stderr)?.[0] : undefined;
}

function isCorrupt(store: Store, id: string): boolean {
  try {
    readLoose(store, id);
    return false;
  } catch (error) {
    return error instanceof DamagedStoreError && !error.isTransient;
  }
}
