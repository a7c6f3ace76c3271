import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { execa } from "execa";
import { systemProgram } from "../system-programs.ts";

const DEADLINE_MS = 60_000;
/** What a terminal answers when asked what it is. Programs wait for this at start-up. */
const ANSWERS = { "\x1b[c": "\x1b[?62;22c", "\x1b[6n": "\x1b[1;1R" };

/** A program on a 180 by 50 pseudo-terminal, with nothing between its bytes and our clock. */
export class Pty {
  readonly #script: ChildProcessWithoutNullStreams;
  #output = "";
  #onOutput = (): void => {};
  #pid = 0;

  private constructor(command: string, cwd: string, env: Record<string, string>) {
    const shell = `stty cols 180 rows 50; echo "pid $$."; read go; exec ${command}`;
    this.#script = spawn(systemProgram("script"), ["-qfec", shell, "/dev/null"], {
      cwd,
      env: { TERM: "xterm-256color", COLORTERM: "truecolor", ...env },
    });
    this.#script.stdin.on("error", () => {});
    this.#script.stdout.setEncoding("utf8").on("data", (text: string) => {
      for (const [question, answer] of Object.entries(ANSWERS)) {
        if (text.includes(question)) this.#script.stdin.write(answer);
      }
      this.#output += text;
      this.#onOutput();
    });
  }

  /** The program starts at the first Enter, so that setting up the terminal is not timed. */
  static async run<Result>(
    command: string,
    { cwd, env }: { cwd: string; env: Record<string, string> },
    use: (pty: Pty) => Promise<Result>,
  ): Promise<Result> {
    const pty = new Pty(command, cwd, env);
    const ended = once(pty.#script, "close");
    await pty.time("", /pid \d+\./);
    pty.#pid = Number(/pid (\d+)/.exec(pty.#output)?.[1]);
    try {
      return await use(pty);
    } finally {
      // The program leads a process group, which may have ended by itself.
      await execa("kill", ["-KILL", "--", `-${pty.#pid}`], { reject: false });
      await ended;
    }
  }

  /** Milliseconds from sending these keys until the pattern has been written. */
  time(keys: string, pattern: RegExp): Promise<number> {
    this.#output = "";
    const start = performance.now();
    this.write(keys);
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new Error(`No ${pattern} in: ${this.#output.slice(-2000)}`));
      const deadline = setTimeout(fail, DEADLINE_MS);
      this.#onOutput = () => {
        if (!pattern.test(this.#output)) return;
        clearTimeout(deadline);
        resolve(performance.now() - start);
      };
    });
  }

  /** For a caller that follows the screen itself. */
  onOutput(listener: (text: string) => void): void {
    this.#script.stdout.on("data", listener);
  }

  write(keys: string): void {
    this.#script.stdin.write(keys);
  }

  get peakMegabytes(): number {
    const status = readFileSync(`/proc/${this.#pid}/status`, "utf8");
    return Number(/VmHWM:\s+(\d+)/.exec(status)?.[1]) / 1024;
  }
}
