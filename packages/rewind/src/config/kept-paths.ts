import { relative, resolve } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { isOutside, type RawPath, rawPath } from "../helpers/snapshot/base/paths.ts";
import { protectedPaths } from "../helpers/snapshot/protected-paths.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { readOptions } from "./options.ts";

/**
 * A restore must neither erase quad-review's records nor bring back a used override. Where its
 * options move these, it lists them among the protected paths before it writes them.
 */
const QUAD_REVIEW_DEFAULTS = [
  ".pugi/quad-review-override",
  ".pugi/quad-review-overrides.jsonl",
  ".pugi/quad-review-log",
];

/** The files and folders that no restore touches. */
export async function keptPaths(store: Store, host: Host): Promise<RawPath[]> {
  const { keep } = await readOptions(store, host);
  return [...QUAD_REVIEW_DEFAULTS, ...(await protectedPaths()), ...keep]
    .map((path) => rawPath(relative(store.worktree, resolve(store.worktree, path))))
    .filter((path) => !isOutside(path));
}
