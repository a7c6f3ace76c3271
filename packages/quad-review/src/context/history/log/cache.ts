// All that is cached can be asked of git again, so a cache that cannot be read is an empty one, and
// one that cannot be written costs only time.

import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { pugiHome } from "@pugi/toolkit/storage/home";
import type { Repository } from "../../../helpers/git/repository.ts";
import { parseCheckedJson, toCheckedJson } from "../../../store/checksum.ts";
import { pruneDaily } from "../../../store/pruning.ts";

/**
 * Raise this when a stored shape changes, or how titles or features are derived. It is part of the
 * path, so two releases never read or overwrite each other's files.
 */
const VERSION = 1;

/** `decode` throws for a file of another shape. */
export async function readCache<Stored, Value>(
  repository: Repository,
  key: string,
  decode: (stored: Stored) => [string, Value][],
): Promise<Map<string, Value>> {
  try {
    const bytes = await readFile(cacheFile(repository, key));
    return new Map(decode(parseCheckedJson(bytes) as Stored));
  } catch {
    return new Map();
  }
}

export async function writeCache(
  repository: Repository,
  key: string,
  stored: unknown,
): Promise<void> {
  await writePrivate(cacheFile(repository, key), toCheckedJson(stored))
    .then(() => pruneDaily(cacheFolder()))
    .catch(() => {});
}

export function cacheFile({ commonDir }: Repository, key: string): string {
  return join(cacheFolder(), digest(commonDir), `${digest(key)}.json`);
}

function cacheFolder(): string {
  return pugiHome("quad-review", "history", `v${VERSION}`);
}

function digest(text: string): string {
  return hash("sha256", text).slice(0, 24);
}
