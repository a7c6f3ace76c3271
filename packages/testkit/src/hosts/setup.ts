import { cpSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { MARKETPLACE_NAME, writeMarketplace } from "@pugi/packaging/manifests/marketplace";
import { execa } from "execa";
import { cleanEnvironment, SYSTEM_PATH } from "../environment.ts";
import { packPlugin, WORKSPACE } from "../pack.ts";
import { installProgram, type Program } from "../programs.ts";
import { writeFiles } from "../repository.ts";
import { scratchFolder } from "../scratch.ts";
import type { Terminal } from "../terminal.ts";

export interface PluginFolder {
  name: string;
  folder: string;
}

export interface HostSetup {
  /** A name stands for that package, packed. */
  plugins: (string | PluginFolder)[];
  modelUrl: string;
  /** Another release of the host than the pinned one, as npm names it. */
  release?: string;
  /** Added to a clean environment. */
  env?: Record<string, string>;
}

export interface Run {
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}

export interface Installed {
  program: string;
  plugins: PluginFolder[];
  home: string;
  env: Record<string, string>;
}

export async function prepare(host: Program, setup: HostSetup): Promise<Installed> {
  const program = await installProgram(host, setup.release);
  const plugins = await foldersOf(setup.plugins);
  const home = setup.env?.HOME ?? scratchFolder("home");
  const PATH = [setup.env?.PATH ?? [], dirname(program), SYSTEM_PATH].flat().join(delimiter);
  return { program, plugins, home, env: cleanEnvironment({ ...setup.env, HOME: home, PATH }) };
}

async function foldersOf(plugins: HostSetup["plugins"]): Promise<PluginFolder[]> {
  const folders = [];
  for (const plugin of plugins) {
    if (typeof plugin !== "string") folders.push(plugin);
    else folders.push({ name: plugin, folder: (await packPlugin(plugin)).folder });
  }
  return folders;
}

export async function runHost(
  { program, env }: Pick<Installed, "program" | "env">,
  cwd: string,
  args: string[],
): Promise<Run> {
  const options = { cwd, env, extendEnv: false, stdin: "ignore", reject: false } as const;
  const { exitCode, stdout, stderr } = await execa(program, args, { ...options, timeout: 150_000 });
  return { exitCode, stdout, stderr };
}

/** Lays the plugins out as a built checkout does. */
export async function checkoutOf(plugins: HostSetup["plugins"]): Promise<string> {
  const root = scratchFolder("checkout");
  cpSync(join(WORKSPACE, "package.json"), join(root, "package.json"));
  for (const { name, folder } of await foldersOf(plugins)) {
    cpSync(folder, join(root, "packages", name), { recursive: true });
    // Stands for the build tools, which no host should copy.
    writeFiles(root, { [`node_modules/${name}-tool/index.js`]: "" });
    symlinkSync(join(root, "node_modules"), join(root, "packages", name, "node_modules"));
  }
  await writeMarketplace(root);
  return root;
}

/** Installs each plugin from a checkout, with the host's own commands. */
export async function installFromMarketplace(host: Installed, verb: string): Promise<void> {
  const root = await checkoutOf(host.plugins);
  const options = { cwd: host.home, env: host.env, extendEnv: false, stdin: "ignore" } as const;
  await execa(host.program, ["plugin", "marketplace", "add", root], options);
  for (const { name } of host.plugins) {
    await execa(host.program, ["plugin", verb, `${name}@${MARKETPLACE_NAME}`], options);
  }
}

/**
 * Sends a line from any host's prompt. A paste arrives whole, however late the host reads it, and
 * the space closes the menu that would take the Enter.
 */
export async function submit(terminal: Terminal, line: string): Promise<void> {
  await terminal.paste(`${line} `);
  await terminal.press("Enter");
}
