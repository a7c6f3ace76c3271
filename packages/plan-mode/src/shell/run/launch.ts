import { spawn } from "node:child_process";
import { hasCode, messageOf } from "@pugi/host/errors";
import type { Context } from "../rule.ts";
import { findProgram } from "./environment.ts";
import type { Sandbox } from "./sandbox.ts";

const NOT_STARTED = 127;
const KILLED = 137;

/** Runs one program to its end. An abort kills it along with anything that it started. */
export async function launch(argv: string[], context: Context, sandbox?: Sandbox): Promise<number> {
  const { stdin, stdout, stderr, signal, environment } = context;
  signal.throwIfAborted();
  const [name = "", ...args] = argv;
  if (!name.includes("/") && !findProgram(name, environment)) {
    stderr.write(`${name}: not installed\n`);
    return NOT_STARTED;
  }

  const [program = "", ...words] = sandbox?.wrap(argv, context.scratch) ?? [name, ...args];
  const child = spawn(program, words, { cwd: context.scope.cwd, env: environment, detached: true });
  const killGroup = () => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    } catch (error) {
      if (!hasCode(error, "ESRCH", "EPERM")) stderr.write(`${name}: ${messageOf(error)}\n`);
    }
  };
  const stop = () => {
    killGroup();
    child.stdout.destroy();
    child.stderr.destroy();
  };
  signal.addEventListener("abort", stop);

  // A program may leave its input unread.
  child.stdin.on("error", () => {});
  if (stdin && !stdin.destroyed) stdin.pipe(child.stdin);
  else child.stdin.end();
  child.stdout.pipe(stdout, { end: false });
  child.stderr.pipe(stderr, { end: false });

  const status = await new Promise<number>((resolve) => {
    child.on("exit", killGroup).on("close", (code) => resolve(code ?? KILLED));
    child.on("error", (error) => {
      stderr.write(`${name}: ${error.message}\n`);
      resolve(NOT_STARTED);
    });
  });
  signal.removeEventListener("abort", stop);
  stdin?.unpipe(child.stdin);
  signal.throwIfAborted();
  return status;
}
