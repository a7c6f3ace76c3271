import { spawn } from "node:child_process";
import { afterOurDeath } from "@pugi/harness/process/watchdog";
import { hasCode, messageOf, UserError } from "@pugi/toolkit/errors";
import type { Context } from "../rule.ts";
import { findProgram } from "./environment.ts";

const NOT_STARTED = 127;
const KILLED = 137;
const KILL_GROUP = 'kill -KILL "-$1"';

/** Runs one program to its end. An abort kills it along with anything that it started. */
export async function launch(argv: string[], context: Context): Promise<number> {
  const { stdin, stdout, stderr, signal, environment, sandbox } = context;
  signal.throwIfAborted();
  const [name = ""] = argv;
  if (!name.includes("/") && !findProgram(name, environment)) {
    stderr.write(`${name}: not installed\n`);
    return NOT_STARTED;
  }

  const [program = "", ...words] = sandbox?.wrap(argv, context.scratch) ?? argv;
  const child = start(program, words, context);
  // Bubblewrap ends its programs by itself when this process dies.
  if (child.pid !== undefined && sandbox?.name !== "bubblewrap" && !context.isOwnQuery) {
    child.once("exit", afterOurDeath(KILL_GROUP, String(child.pid)));
  }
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

function start(program: string, words: string[], { scope, environment }: Context) {
  try {
    return spawn(program, words, { cwd: scope.cwd, env: environment, detached: true });
  } catch (cause) {
    if (!hasCode(cause, "E2BIG")) throw cause;
    throw new UserError("The arguments are too long to start.", "Pipe them to xargs.", { cause });
  }
}
