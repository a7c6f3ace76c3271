import { relative, resolve } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { loadOptions } from "@pugi/host/options/load";
import * as z from "zod";
import { type RawPath, rawPath } from "../helpers/snapshot/paths.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { readOptions } from "../options.ts";

/** A restore must neither erase quad-review's records nor bring back a used override. */
const QUAD_REVIEW_DEFAULTS = [
  ".pugi/quad-review-override",
  ".pugi/quad-review-overrides.jsonl",
  ".pugi/quad-review-log",
];

/** The options of quad-review that move them, none of which a repository may set. */
const QUAD_REVIEW_RULES = {
  plugin: "quad-review",
  schema: z
    .object({ overrideSentinel: z.string(), overrideLogFile: z.string(), logDir: z.string() })
    .partial(),
  repositoryKeys: [],
};

/** The files and folders that no restore touches. */
export async function keptPaths(store: Store, host: Host): Promise<RawPath[]> {
  const [{ keep }, moved] = await Promise.all([
    readOptions(store, host),
    loadOptions(QUAD_REVIEW_RULES, {}),
  ]);
  return [...QUAD_REVIEW_DEFAULTS, ...Object.values(moved), ...keep].map((path) => {
    return rawPath(relative(store.worktree, resolve(store.worktree, path)));
  });
}
