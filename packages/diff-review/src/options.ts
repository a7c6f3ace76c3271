import type { Host } from "@pugi/host/contract/host";
import { loadOptions } from "@pugi/toolkit/options/load";
import * as z from "zod";
import { globMatcher } from "./helpers/paths/globs.ts";

export const schema = z.strictObject({
  layout: z.enum(["auto", "unified", "split"]).default("auto"),
  wrap: z.boolean().default(true),
  statusLine: z.boolean().default(true),
  fold: z.array(z.string().min(1)).default([]),
});

export type ViewerOptions = Awaited<ReturnType<typeof readOptions>>;

export async function readOptions(host: Host, root: string) {
  const definition = { plugin: "diff-review", schema, repositoryKeys: schema.keyof().options };
  const { fold, ...options } = await loadOptions(definition, host, { root });
  return { ...options, isListedToFold: await globMatcher(fold) };
}
