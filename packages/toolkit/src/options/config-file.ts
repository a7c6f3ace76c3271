import { messageOf, missingConfig, UsageError } from "../errors.ts";
import { readText } from "../storage/files.ts";
import { parseJsonc } from "./jsonc.ts";

/** Whether loading this `--config` file runs it. */
export function isCodeConfig(path: string): boolean {
  return /\.[cm]?[jt]s$/i.test(path);
}

/** The file holds the options themselves, or a host's config with a `plugin` list. */
export async function readConfigFile(plugin: string, path: string): Promise<unknown> {
  const text = await readText(path);
  if (text === undefined) throw missingConfig(path);
  const config = isCodeConfig(path) ? await importConfig(path) : parseJsonc(text, path);
  const isHostConfig = config instanceof Object && "plugin" in config;
  return isHostConfig ? optionsInPluginList(plugin, config.plugin) : config;
}

async function importConfig(path: string): Promise<unknown> {
  const { createJiti } = await import("jiti/static");
  try {
    return await createJiti(path, { fsCache: false }).import(path, { default: true });
  } catch (cause) {
    throw new UsageError(`${path} did not load (${messageOf(cause)}).`, "Correct it.", { cause });
  }
}

function optionsInPluginList(plugin: string, list: unknown): unknown {
  const namesPlugin = new RegExp(`(^|[/-])${plugin}($|[/@])`);
  for (const entry of Array.isArray(list) ? list : []) {
    if (Array.isArray(entry) && namesPlugin.test(String(entry[0]))) return entry[1] ?? {};
  }
  return {};
}
