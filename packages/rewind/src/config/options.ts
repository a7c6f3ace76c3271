import { posix } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { loadOptions } from "@pugi/toolkit/options/load";
import { toPosix } from "@pugi/toolkit/paths";
import * as z from "zod";
import { DEFAULT_RETENTION } from "../helpers/snapshot/base/limits.ts";
import { setSavesIgnored } from "../helpers/snapshot/store/settings.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";

const keptPath = z
  .string()
  .transform((path) => posix.normalize(toPosix(path)).replace(/\/$/, ""))
  .refine(
    (path) => !/^(\/|\.{0,2}$|\.\.\/)|\*/.test(path),
    "give a path inside the project, with no wildcard",
  );

const optionsSchema = z.strictObject({
  keep: z.array(keptPath).default([]),
  saveIgnoredFiles: z.boolean().default(true),
  keepDays: z.number().min(0).default(DEFAULT_RETENTION.keepDays),
  maxStoreMegabytes: z.number().min(0).default(DEFAULT_RETENTION.maxStoreMegabytes),
});

export type Options = z.output<typeof optionsSchema>;

export const OPTION_RULES = {
  plugin: "rewind",
  schema: optionsSchema,
  repositoryKeys: ["keep" as const],
};

/** Reads the options, and tells the store what its checkpoints are to save. */
export async function applyOptions(store: Store, host: Host): Promise<Options> {
  const options = await loadOptions(OPTION_RULES, host, { root: store.worktree });
  await setSavesIgnored(store, options.saveIgnoredFiles);
  return options;
}
