import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { pathInside } from "@pugi/toolkit/paths";
import { rawPath } from "../helpers/snapshot/base/paths.ts";
import { protectedPaths } from "../helpers/snapshot/protected-paths.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import type { KeptPath } from "../restore/scope.ts";
import { applyOptions } from "./options.ts";

/**
 * A restore must neither erase quad-review's records nor bring back a used override. Where its
 * options move these, it lists them among the protected paths before it writes them.
 */
const QUAD_REVIEW_DEFAULTS = [
  ".pugi/quad-review-override",
  ".pugi/quad-review-overrides.jsonl",
  ".pugi/quad-review-log",
];

const OPTIONS_FILE = ".pugi/rewind.json";

/** The files and folders that a restore leaves alone. */
export async function keptPaths(store: Store, host: Host): Promise<KeptPath[]> {
  function inside(paths: string[], reason: KeptPath["reason"]): KeptPath[] {
    const found = paths.flatMap((path) => pathInside(store.worktree, path) || []);
    return found.map((path) => ({ path: rawPath(path), reason }));
  }
  const { keep } = await applyOptions(store, host);
  // If the options went, the next restore would delete what they keep.
  const optionFiles = [resolve(store.worktree, OPTIONS_FILE), host.configFile ?? []]
    .flat()
    .filter(existsSync);
  return [
    ...inside(optionFiles, "options"),
    ...inside(keep, "asked"),
    ...inside([...QUAD_REVIEW_DEFAULTS, ...(await protectedPaths())], "gate"),
  ];
}
