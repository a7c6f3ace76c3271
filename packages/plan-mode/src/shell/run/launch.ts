import { spawn } from "node:child_process";
import { startWatchdog } from "@pugi/harness/process/watchdog";
import { hasCode, messageOf, UserError } from "@pugi/toolkit/errors";
import { findProgram } from "@pugi/toolkit/find-program";
import type { RunContext, ShellJob } from "../policy/rule.ts";

const NOT_STARTED = 127;
const KILLED = 137;
const KILL_GROUP = 'kill -KILL "-$1"';
/** Even at three bytes each, this many characters fit on a command line of Linux or macOS. */
const MAX_BATCH_LENGTH = 250_000;
/** Bubblewrap takes 9,000 arguments, its own among them. */
const MAX_BATCH_WORDS = 8000;

export function runs(...argv: string[][]): ShellJob {
  return (context) => launch(argv.flat(), context);
}

/** Runs one program to its end. An abort kills it along with anything that it started. */
export async function launch(argv: string[], context: RunContext): Promise<number> {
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
    child.once("exit", startWatchdog(KILL_GROUP, String(child.pid)));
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

function start(program: string, words: string[], { scope, environment }: RunContext) {
  try {
    return spawn(program, words, { cwd: scope.cwd, env: environment, detached: true });
  } catch (cause) {
    if (!hasCode(cause, "E2BIG")) throw cause;
    throw new UserError("The arguments are too long to start.", "Pipe them to xargs.", { cause });
  }
}

/** Groups words so that each group fits on one command line. */
export function batches(words: string[], maxCount = Infinity): string[][] {
  const groups: string[][] = [];
  const room = Math.min(maxCount, MAX_BATCH_WORDS);
  let length = 0;
  for (const word of words) {
    const last = groups.at(-1);
    if (last && last.length < room && length + word.length < MAX_BATCH_LENGTH) {
      last.push(word);
      length += word.length + 1;
    } else {
      groups.push([word]);
      length = word.length + 1;
    }
  }
  return groups;
}
