import { posix } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { loadOptions } from "@pugi/host/options/load";
import * as z from "zod";
import { DEFAULT_RETENTION } from "./helpers/snapshot/limits.ts";
import { type RawPath, rawPath } from "./helpers/snapshot/paths.ts";
import type { Store } from "./helpers/snapshot/store.ts";

/** A restore must neither erase quad-review's records nor bring back a used override. */
const ALWAYS_KEPT = [
  ".pugi/quad-review-override",
  ".pugi/quad-review-overrides.jsonl",
  ".pugi/quad-review-log",
];

const keptPath = z
  .string()
  .transform((path) => posix.normalize(path).replace(/\/$/, ""))
  .refine(
    (path) => !/^(\/|\.{0,2}$|\.\.\/)|\*/.test(path),
    "give a path inside the project, with no wildcard",
  );

const OPTIONS = z.strictObject({
  keep: z.array(keptPath).default([]),
  keepDays: z.number().min(0).default(DEFAULT_RETENTION.keepDays),
  maxStoreMegabytes: z.number().min(0).default(DEFAULT_RETENTION.maxStoreMegabytes),
});

export type Options = z.output<typeof OPTIONS>;

export const OPTION_RULES = {
  plugin: "rewind",
  schema: OPTIONS,
  repositoryKeys: ["keep" as const],
};

export function readOptions(store: Store, host: Host): Promise<Options> {
  return loadOptions(OPTION_RULES, host, { root: store.worktree });
}

export function keptPaths(options: Options): RawPath[] {
  return [...ALWAYS_KEPT, ...options.keep].map(rawPath);
}
