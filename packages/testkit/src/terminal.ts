import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { scratchFolder } from "./scratch.ts";
import { systemProgram } from "./system-programs.ts";
import { contains, waitUntil } from "./wait.ts";

export interface TerminalOptions {
  cwd: string;
  /** The program's whole environment, apart from what describes the terminal. */
  env: Record<string, string>;
  width?: number;
  height?: number;
}

const HANG_UP_MS = 5000;
const MAX_SECOND_LOOKS = 5;
const CONFIG = `
set -g default-terminal tmux-256color
set -g escape-time 0
set -g extended-keys on
set -g remain-on-exit on
set -g remain-on-exit-format ""
set -g status off
`;

/** Starts a program in a real terminal: a tmux server of its own. */
export async function openTerminal(command: string[], options: TerminalOptions): Promise<Terminal> {
  const { cwd, env, width = 100, height = 30 } = options;
  const folder = scratchFolder("tmux");
  writeFileSync(join(folder, "config"), CONFIG);
  const terminal = new Terminal(folder, env);
  const size = ["-x", String(width), "-y", String(height)];
  // Given a single word, tmux would hand it to a shell.
  await terminal.tmux(["new-session", "-d", ...size, "-c", cwd, "env", ...command]);
  return terminal;
}

export class Terminal {
  readonly #folder: string;
  readonly #env: Record<string, string>;

  constructor(folder: string, env: Record<string, string>) {
    this.#folder = folder;
    this.#env = { COLORTERM: "truecolor", ...env };
  }

  async tmux(args: string[], input = ""): Promise<string> {
    const server = ["-u", "-S", join(this.#folder, "socket"), "-f", join(this.#folder, "config")];
    const options = { env: this.#env, extendEnv: false, input };
    return (await execa(systemProgram("tmux"), [...server, ...args], options)).stdout;
  }

  text(): Promise<string> {
    return this.tmux(["capture-pane", "-p"]);
  }

  /** The screen with its colours, as SGR codes. */
  styled(): Promise<string> {
    return this.tmux(["capture-pane", "-p", "-e", "-N"]);
  }

  async type(text: string): Promise<void> {
    // tmux reads a semicolon at the end of an argument as the end of the command.
    await this.tmux(["send-keys", "-l", "--", text.replace(/;$/, "\\;")]);
  }

  /** Keys by tmux's names: `Enter`, `Escape`, `C-c`, `Down`. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.tmux(["send-keys", "--", key]);
  }

  async paste(text: string): Promise<void> {
    await this.tmux(["load-buffer", "-", ";", "paste-buffer", "-p", "-d"], text);
  }

  async resize(width: number, height: number): Promise<void> {
    await this.tmux(["resize-window", "-x", String(width), "-y", String(height)]);
  }

  /** Resolves to the screen that showed it. */
  waitFor(wanted: string | RegExp): Promise<string> {
    return this.#waitForScreen((text) => contains(text, wanted), String(wanted));
  }

  waitForGone(unwanted: string | RegExp): Promise<string> {
    return this.#waitForScreen((text) => !contains(text, unwanted), `the end of ${unwanted}`);
  }

  /** Waits for the program to end. */
  async exitCode(): Promise<number> {
    const status = await waitUntil(
      // tmux can miss the end of its child until another one ends.
      () => this.tmux(["run-shell", "true", ";", "display-message", "-p", "#{pane_dead_status}"]),
      async () => `the program to exit:\n${await this.text()}`,
    );
    return Number(status);
  }

  /** Hangs up, and gives the program a moment to finish writing to folders that are about to go. */
  async close(): Promise<void> {
    // Closing twice finds no server, which is the state that was asked for.
    const pid = await this.tmux(["display-message", "-p", "#{pane_pid}"]).catch(() => "");
    if (pid === "") return;
    await this.tmux(["kill-server"]);
    const deadline = Date.now() + HANG_UP_MS;
    await waitUntil(
      async () => Date.now() > deadline || !(await isRunning(pid)),
      () => "the program to end",
    );
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #waitForScreen(accept: (text: string) => boolean, what: string): Promise<string> {
    let text = "";
    await waitUntil(
      async () => accept((text = await this.text())),
      () => `${what} on this screen:\n${text}`,
    );
    // A capture can fall in the middle of a frame. A spinner never settles, hence the limit.
    for (let look = 0; look < MAX_SECOND_LOOKS; look++) {
      const later = await this.text();
      if (later === text || !accept(later)) break;
      text = later;
    }
    return text;
  }
}

async function isRunning(pid: string): Promise<boolean> {
  const { stdout } = await execa("ps", ["-o", "state=", "-p", pid], { reject: false });
  return /^[^Z]/.test(stdout ?? "");
}
