import { existsSync } from "node:fs";
import { glob, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "@pugi/host/contract/plugin";
import { format } from "oxfmt";
import type { HostsConfig } from "./config.ts";
import { hostFiles } from "./files.ts";

/** The folders of a plugin that hold nothing but generated files. */
export const GENERATED_FOLDERS = [".claude-plugin", ".codex-plugin", "hosts"];

/** The host files of the plugin in this folder, by path, as they should be. */
export async function expectedFiles(folder: string): Promise<Record<string, string>> {
  const { plugin } = await load<{ plugin: Plugin }>(join(folder, "src", "plugin.ts"));
  const configFile = join(folder, "hosts.config.ts");
  const config = existsSync(configFile)
    ? (await load<{ default: HostsConfig }>(configFile)).default
    : {};
  const { description } = await readPackage(folder);
  return formatted(await hostFiles({ plugin, description, config }));
}

/** The names of the workspace's plugins: its published packages. */
export async function pluginNames(workspace: string): Promise<string[]> {
  const names = [];
  for await (const manifest of glob("packages/*/package.json", { cwd: workspace })) {
    const folder = join(workspace, dirname(manifest));
    if (!(await readPackage(folder)).private) names.push(basename(folder));
  }
  return names.toSorted();
}

export async function writeHostFiles(folder: string): Promise<void> {
  await writeAll(folder, await expectedFiles(folder), GENERATED_FOLDERS);
}

/** The folders in `replaced` are removed first. */
export async function writeAll(
  folder: string,
  files: Record<string, string>,
  replaced: string[] = [],
): Promise<void> {
  for (const name of replaced) await rm(join(folder, name), { recursive: true, force: true });
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
}

async function formatted(files: Record<string, string>): Promise<Record<string, string>> {
  const entries = Object.entries(files).map(async ([name, text]) => {
    return [name, name.endsWith(".sh") ? text : (await format(name, text)).code] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}

export async function readPackage(
  folder: string,
): Promise<{ description: string; private?: boolean }> {
  const text = await readFile(join(folder, "package.json"), "utf8");
  return JSON.parse(text) as { description: string; private?: boolean };
}

function load<Module>(path: string): Promise<Module> {
  return import(pathToFileURL(path).href) as Promise<Module>;
}
