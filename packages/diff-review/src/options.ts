import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { loadOptions, repositoryOptionsPath, userOptionsPath } from "@pugi/toolkit/options/load";
import { globMatcher } from "./helpers/paths/globs.ts";

export interface Options {
  layout: "auto" | "unified" | "split";
  wrap: boolean;
  isListedToFold: (path: string) => boolean;
}

export const DEFAULTS = { layout: "auto", wrap: true, fold: [] as string[] } as const;

const PLUGIN = "diff-review";

export async function readOptions(host: Host, root: string): Promise<Options> {
  const { fold, ...options } = isConfigured(host, root)
    ? await readConfigured(host, root)
    : DEFAULTS;
  return { ...options, isListedToFold: await globMatcher(fold) };
}

/** Loading zod takes a tenth of the time to the first frame, so it waits for something to check. */
function isConfigured({ options, configFile }: Host, root: string): boolean {
  const files = [userOptionsPath(PLUGIN), join(root, repositoryOptionsPath(PLUGIN))];
  return (
    options !== undefined || configFile !== undefined || files.some((file) => existsSync(file))
  );
}

async function readConfigured(host: Host, root: string) {
  const { optionsSchema } = await import("./options-schema.ts");
  const schema = optionsSchema(DEFAULTS);
  return loadOptions({ plugin: PLUGIN, schema, repositoryKeys: schema.keyof().options }, host, {
    root,
  });
}
