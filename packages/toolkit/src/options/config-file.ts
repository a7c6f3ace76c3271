import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { messageOf, missingConfig, UsageError } from "../errors.ts";
import { readText } from "../storage/files.ts";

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

/** JSON with comments and trailing commas. A file with nothing in it is an empty object. */
export function parseJsonc(text: string, source: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (cause) {
    // The parser lists every fault of syntax, so it throws only when it runs out of stack.
    throw new UsageError(`${source} is nested too deeply.`, "Correct it.", { cause });
  }
  const [first] = errors;
  if (!first) return value === undefined ? {} : value;

  const line = text.slice(0, first.offset).split("\n").length;
  throw new UsageError(
    `${source} is not valid JSON (${printParseErrorCode(first.error)} on line ${line}).`,
    "Correct it, and save it as UTF-8.",
  );
}
