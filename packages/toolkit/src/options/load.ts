import { stat } from "node:fs/promises";
import { join } from "node:path";
import type * as z from "zod";
import { ignoreMissing, UsageError } from "../errors.ts";
import { readText } from "../storage/files.ts";
import { pugiHome } from "../storage/home.ts";
import { parseJsonc, readConfigFile } from "./config-file.ts";

export interface OptionRules<Schema extends z.ZodObject> {
  plugin: string;
  /** A `z.strictObject` in which every key is optional or has a default. */
  schema: Schema;
  /** What a repository's file may set. A repository may tune, never grant. */
  repositoryKeys: (keyof z.output<Schema>)[];
}

export interface RepositoryOptions {
  root: string;
  /** Reads the file from somewhere other than the working tree, such as a commit. */
  read?(path: string): Promise<string | undefined>;
}

interface Layer {
  source: string;
  values: unknown;
}

const MAX_FILE_BYTES = 1024 * 1024;

export function repositoryOptionsPath(plugin: string): string {
  return `.pugi/${plugin}.json`;
}

export function userOptionsPath(plugin: string): string {
  return pugiHome(`${plugin}.json`);
}

/** Later wins, key by key: defaults, the user's file, the repository's, the host's, `--config`. */
export async function loadOptions<Schema extends z.ZodObject>(
  rules: OptionRules<Schema>,
  { options, configFile }: { options?: unknown; configFile?: string },
  repository?: RepositoryOptions,
): Promise<z.output<Schema>> {
  const layers = [
    await userLayer(rules.plugin),
    repository && (await repositoryLayer(rules, repository)),
    options ? { source: "The host's plugin options", values: options } : undefined,
    configFile && { source: configFile, values: await readConfigFile(rules.plugin, configFile) },
  ];
  const merged = {};
  for (const layer of layers) {
    if (!layer) continue;
    check(rules.schema, layer);
    Object.assign(merged, layer.values);
  }
  return rules.schema.parse(merged);
}

async function userLayer(plugin: string): Promise<Layer | undefined> {
  const source = userOptionsPath(plugin);
  const text = await readOptionsFile(source);
  return text === undefined ? undefined : { source, values: parseJsonc(text, source) };
}

async function repositoryLayer<Schema extends z.ZodObject>(
  rules: OptionRules<Schema>,
  repository: RepositoryOptions,
): Promise<Layer | undefined> {
  const source = repositoryOptionsPath(rules.plugin);
  const text = await (repository.read?.(source) ?? readOptionsFile(join(repository.root, source)));
  if (text === undefined) return undefined;

  const values = parseJsonc(text, source);
  const allowed = new Set<unknown>(rules.repositoryKeys);
  const grant = Object.keys(values ?? {}).find(
    (key) => Object.hasOwn(rules.schema.shape, key) && !allowed.has(key),
  );
  if (grant !== undefined) {
    throw new UsageError(
      `${source} sets "${grant}", which a repository may not set.`,
      `Move it to ${userOptionsPath(rules.plugin)} or to a file given with --config.`,
    );
  }
  return { source, values };
}

/** A repository can hold a link to a device or a pipe, which would be read without end. */
async function readOptionsFile(path: string): Promise<string | undefined> {
  const stats = await stat(path).catch(ignoreMissing);
  if (!stats) return undefined;
  if (stats.isFile() && stats.size <= MAX_FILE_BYTES) return readText(path);
  throw new UsageError(`${path} is not a file of at most 1 MB.`, "Replace or remove it.");
}

function check(schema: z.ZodObject, { source, values }: Layer): void {
  const issue = schema.safeParse(values).error?.issues[0];
  if (!issue) return;

  const path = issue.path.map(String);
  if (issue.code === "unrecognized_keys") {
    const names = issue.keys.map((key) => `"${[...path, key].join(".")}"`).join(", ");
    const known =
      path.length === 0 ? ` The options are ${Object.keys(schema.shape).join(", ")}.` : "";
    throw new UsageError(`${source}: unknown option ${names}.`, `Correct or remove it.${known}`);
  }
  const subject = path.length === 0 ? "the options are" : `"${path.join(".")}" is`;
  throw new UsageError(`${source}: ${subject} not valid (${issue.message}).`, "Correct the value.");
}
