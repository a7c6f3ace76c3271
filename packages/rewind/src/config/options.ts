import { posix } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { loadOptions } from "@pugi/toolkit/options/load";
import * as z from "zod";
import { DEFAULT_RETENTION } from "../helpers/snapshot/base/limits.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";

const keptPath = z
  .string()
  .transform((path) => posix.normalize(path).replace(/\/$/, ""))
  .refine(
    (path) => !/^(\/|\.{0,2}$|\.\.\/)|\*/.test(path),
    "give a path inside the project, with no wildcard",
  );

const optionsSchema = z.strictObject({
  keep: z.array(keptPath).default([]),
  keepDays: z.number().min(0).default(DEFAULT_RETENTION.keepDays),
  maxStoreMegabytes: z.number().min(0).default(DEFAULT_RETENTION.maxStoreMegabytes),
});

export type Options = z.output<typeof optionsSchema>;

export const OPTION_RULES = {
  plugin: "rewind",
  schema: optionsSchema,
  repositoryKeys: ["keep" as const],
};

export function readOptions(store: Store, host: Host): Promise<Options> {
  return loadOptions(OPTION_RULES, host, { root: store.worktree });
}
