// The files that make a checkout a marketplace for Claude Code and for Codex.

import { existsSync, globSync } from "node:fs";
import { readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { AUTHOR, CLAUDE_SKILLS, HOOK_SCRIPT, json, launcherOf } from "./files.ts";
import { pluginNames, readPackage, writeAll } from "./workspace.ts";

export const MARKETPLACE_NAME = "pugi";
/** These hold nothing but generated files. */
export const MARKETPLACE_FOLDERS = [".claude-plugin", ".agents/plugins"];

/** The marketplace's files by path, as they should be, given each plugin's host files. */
export async function expectedMarketplace(workspace: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {
    ".claude-plugin/marketplace.json": await listing(workspace, claudeFolder),
    // Codex prefers this list. It copies no link, so it is given the packages themselves.
    ".agents/plugins/marketplace.json": await listing(workspace, packageFolder),
  };
  for (const name of await pluginNames(workspace)) {
    const folder = claudeFolder(name);
    files[`${folder}/package.json`] = `${json({ private: true, type: "module" })}\n`;
    for (const path of claudeFiles(workspace, name)) {
      const original = join(workspace, packageFolder(name), path);
      files[`${folder}/${path}`] = await readFile(original, "utf8");
    }
  }
  return files;
}

export async function writeMarketplace(workspace: string): Promise<void> {
  await writeAll(workspace, await expectedMarketplace(workspace), MARKETPLACE_FOLDERS);
  for (const name of await pluginNames(workspace)) {
    await symlink(`../../${packageFolder(name)}/dist`, join(workspace, claudeFolder(name), "dist"));
  }
}

async function listing(workspace: string, folderOf: (name: string) => string): Promise<string> {
  const plugins = [];
  for (const name of await pluginNames(workspace)) {
    const { description } = await readPackage(join(workspace, packageFolder(name)));
    plugins.push({ name, description, source: `./${folderOf(name)}` });
  }
  const { description } = await readPackage(workspace);
  return `${json({ name: MARKETPLACE_NAME, owner: AUTHOR, description, plugins })}\n`;
}

function packageFolder(name: string): string {
  return `packages/${name}`;
}

/**
 * Claude Code copies a plugin's whole folder and follows its links, which in a package lead to
 * hundreds of megabytes of build tools. This folder has only its files and a link to the bundle.
 */
function claudeFolder(name: string): string {
  return `.claude-plugin/${name}`;
}

/** These are copied, because Claude Code loads no module through a link. */
function claudeFiles(workspace: string, name: string): string[] {
  const folder = join(workspace, packageFolder(name));
  const skills = globSync("*", { cwd: join(folder, CLAUDE_SKILLS) });
  return [
    ".claude-plugin/plugin.json",
    "hosts/claude-hooks.json",
    "hosts/claude-module.js",
    launcherOf(name),
    ...(existsSync(join(folder, HOOK_SCRIPT)) ? [HOOK_SCRIPT] : []),
    ...skills.map((skill) => `${CLAUDE_SKILLS}/${skill}/SKILL.md`),
  ];
}
