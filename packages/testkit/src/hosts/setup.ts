import { delimiter, dirname, join } from "node:path";
import { cpSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { cleanEnvironment, SYSTEM_PATH } from "../environment.ts";
import { packPlugin, WORKSPACE } from "../pack.ts";
import { installProgram, type Program } from "../programs.ts";
import { writeFiles } from "../repository.ts";
import { scratchFolder } from "../scratch.ts";
import type { Terminal } from "../terminal.ts";

export const MARKETPLACE = "pugi";
const MARKETPLACE_FILE = ".claude-plugin/marketplace.json";

export interface PluginFolder {
  name: string;
  folder: string;
}

export interface HostSetup {
  /** A name stands for that package, packed. */
  plugins: (string | PluginFolder)[];
  modelUrl: string;
  /** Added to a clean environment. */
  env?: Record<string, string>;
}

export interface Run {
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}

export interface ToolCall {
  name: string;
  input: unknown;
}

export interface Installed {
  program: string;
  plugins: PluginFolder[];
  home: string;
  env: Record<string, string>;
}

export async function prepare(host: Program, setup: HostSetup): Promise<Installed> {
  const program = await installProgram(host);
  const plugins = [];
  for (const plugin of setup.plugins) {
    if (typeof plugin !== "string") plugins.push(plugin);
    else plugins.push({ name: plugin, folder: (await packPlugin(plugin)).folder });
  }
  const home = setup.env?.HOME ?? scratchFolder("home");
  const PATH = [setup.env?.PATH ?? [], dirname(program), SYSTEM_PATH].flat().join(delimiter);
  return { program, plugins, home, env: cleanEnvironment({ ...setup.env, HOME: home, PATH }) };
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

/** Lays the plugins out as a built checkout does, and installs each with the host's own commands. */
export async function installFromMarketplace(host: Installed, verb: string): Promise<void> {
  const root = scratchFolder("marketplace");
  const text = readFileSync(join(WORKSPACE, MARKETPLACE_FILE), "utf8");
  const marketplace = JSON.parse(text) as { plugins: { name: string; source: string }[] };
  for (const { name, folder } of host.plugins) {
    cpSync(folder, join(root, "packages", name), { recursive: true });
    const isListed = marketplace.plugins.some((listed) => listed.name === name);
    if (!isListed) marketplace.plugins.push({ name, source: `./packages/${name}` });
  }
  writeFiles(root, { [MARKETPLACE_FILE]: JSON.stringify(marketplace) });

  const options = { cwd: host.home, env: host.env, extendEnv: false, stdin: "ignore" } as const;
  await execa(host.program, ["plugin", "marketplace", "add", root], options);
  for (const { name } of host.plugins) {
    await execa(host.program, ["plugin", verb, `${name}@${MARKETPLACE}`], options);
  }
}

/** Sends a line from a host's prompt. The space closes the menu that would take the Enter. */
export async function submit(terminal: Terminal, line: string): Promise<void> {
  await terminal.type(`${line} `);
  await terminal.waitFor(line.slice(0, 40));
  await terminal.press("Enter");
}
