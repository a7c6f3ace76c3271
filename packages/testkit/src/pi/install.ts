import { delimiter, join } from "node:path";
import { execa } from "execa";
import { cleanEnvironment, SYSTEM_PATH } from "../environment.ts";
import { type Run, runHost } from "../hosts/setup.ts";
import { configurePi } from "../model/homes.ts";
import type { ToolCall } from "../model/script.ts";
import { packPlugin } from "../pack.ts";
import { installProgram } from "../programs.ts";
import { scratchFolder } from "../scratch.ts";
import { openTerminal, type Terminal } from "../terminal.ts";
import { waitUntil } from "../wait.ts";
import { PiRpc } from "./rpc.ts";

export interface PiSetup {
  modelUrl: string;
  /** Another release of Pi than the pinned one, as npm names it. */
  release?: string;
  /** Plugins of this workspace, each installed from its packed tarball. */
  plugins?: string[];
  /** Package folders, each given to `pi install` as it is. */
  folders?: string[];
  /** Added to Pi's environment. A `PATH` goes in front, and a `HOME` is shared. */
  env?: Record<string, string>;
  settings?: object;
}

export interface PiOptions {
  /** More of Pi's own arguments, such as `--continue`. */
  args?: string[];
  env?: Record<string, string>;
}

/** The real Pi in a scratch home, talking to the scripted model. */
export async function installPi(setup: PiSetup): Promise<PiDriver> {
  const { modelUrl, plugins = [], folders = [], env = {}, settings, release } = setup;
  const home = env.HOME ?? scratchFolder("home");
  const pi = new PiDriver(
    await installProgram("pi", release),
    cleanEnvironment({
      ...configurePi(home, modelUrl, settings),
      ...env,
      HOME: home,
      PATH: env.PATH ? `${env.PATH}${delimiter}${SYSTEM_PATH}` : SYSTEM_PATH,
      TMPDIR: scratchFolder("tmp"),
    }),
  );
  const sources = [...folders];
  for (const name of plugins) {
    sources.push(`npm:@pugi/plugin-${name}@file:${(await packPlugin(name)).tarball}`);
  }
  for (const source of sources) {
    const offline = { ...pi.env, npm_config_offline: "true" };
    await execa(pi.program, ["install", source], {
      cwd: home,
      env: offline,
      extendEnv: false,
      input: "",
    });
  }
  return pi;
}

export class PiDriver {
  readonly program: string;
  /** Also the environment for a plugin's CLI that should share Pi's home. */
  readonly env: Record<string, string>;

  constructor(program: string, env: Record<string, string>) {
    this.program = program;
    this.env = env;
  }

  /** `pi -p`, with a prompt or a slash command. */
  run(cwd: string, text: string, { args = [], env }: PiOptions = {}): Promise<Run> {
    const host = { program: this.program, env: { ...this.env, ...env } };
    return runHost(host, cwd, [...args, "-p", text]);
  }

  openRpc(cwd: string, { args = [], env }: PiOptions = {}): PiRpc {
    const navigation = join(import.meta.dirname, "navigation.ts");
    const allArgs = ["--mode", "rpc", "--extension", navigation, ...args];
    return new PiRpc(this.program, allArgs, { cwd, env: { ...this.env, ...env } });
  }

  /** Resolves once Pi's terminal interface takes input. */
  async openTui(
    cwd: string,
    { args = [], env, ...size }: PiOptions & { width?: number; height?: number } = {},
  ): Promise<Terminal> {
    const command = [this.program, ...args];
    const terminal = await openTerminal(command, { cwd, env: { ...this.env, ...env }, ...size });
    // Pi draws its editor early, and sets the window's title once it has started.
    await waitUntil(
      async () => (await terminal.tmux(["display-message", "-p", "#{pane_title}"])).startsWith("π"),
      async () => `Pi to start:\n${await terminal.text()}`,
    );
    await terminal.waitFor(/%\/\d+/);
    return terminal;
  }

  /** For a scripted model: a call of Pi's shell tool. */
  shellCall(command: string): ToolCall {
    return { name: "bash", input: { command } };
  }

  writeCall(path: string, content: string): ToolCall {
    return { name: "write", input: { path, content } };
  }
}
