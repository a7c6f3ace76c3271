import { relative, resolve } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { loadOptions } from "@pugi/toolkit/options/load";
import * as z from "zod";
import { type RawPath, rawPath } from "../helpers/snapshot/paths.ts";
import { sparedPaths } from "../helpers/snapshot/spared.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { readOptions } from "../options.ts";
import { isOutside } from "./named.ts";

/** A restore must neither erase quad-review's records nor bring back a used override. */
const QUAD_REVIEW_DEFAULTS = [
  ".pugi/quad-review-override",
  ".pugi/quad-review-overrides.jsonl",
  ".pugi/quad-review-log",
];

/**
 * The options of quad-review that move them, none of which a repository may set. Only the user's
 * file can be read from here. Paths from elsewhere are spared once quad-review has run with them.
 */
const QUAD_REVIEW_RULES = {
  plugin: "quad-review",
  schema: z
    .object({ overrideSentinel: z.string(), overrideLogFile: z.string(), logDir: z.string() })
    .partial(),
  repositoryKeys: [],
};

/** The files and folders that no restore touches. */
export async function keptPaths(store: Store, host: Host): Promise<RawPath[]> {
  const [{ keep }, moved, spared] = await Promise.all([
    readOptions(store, host),
    loadOptions(QUAD_REVIEW_RULES, {}),
    sparedPaths(),
  ]);
  return [...QUAD_REVIEW_DEFAULTS, ...Object.values(moved), ...spared, ...keep]
    .map((path) => rawPath(relative(store.worktree, resolve(store.worktree, path))))
    .filter((path) => !isOutside(path));
}
