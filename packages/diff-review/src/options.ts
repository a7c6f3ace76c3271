import type { Host } from "@pugi/host/contract/host";
import { loadOptions } from "@pugi/host/options/load";
import * as z from "zod";

export const optionsSchema = z.strictObject({
  layout: z.enum(["auto", "unified", "split"]).default("auto"),
  wrap: z.boolean().default(true),
  fold: z.array(z.string().min(1)).default([]),
});

export interface Options extends Omit<z.output<typeof optionsSchema>, "fold"> {
  isListedToFold: (path: string) => boolean;
}

export async function readOptions(host: Host, root: string): Promise<Options> {
  const { fold, ...options } = await loadOptions(
    { plugin: "diff-review", schema: optionsSchema, repositoryKeys: ["layout", "wrap", "fold"] },
    host,
    { root },
  );
  if (fold.length === 0) return { ...options, isListedToFold: () => false };
  const { default: picomatch } = await import("picomatch");
  // As in .gitignore, a pattern with no slash applies in every folder.
  const globs = fold.map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
  return { ...options, isListedToFold: picomatch(globs, { dot: true }) };
}
