import { rmSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onExit } from "signal-exit";
import { allowedVariables, type Variables } from "./environment.ts";
import { type ProcessSpec, type Running, startProcess } from "./run.ts";
import { startWatchdog } from "./watchdog.ts";

/** A private folder, far from any checkout, and the processes of one program that run in it. */
export interface Scratch {
  /** The caller's whole environment, for finding the user's settings. No child gets it. */
  userEnv: Variables;
  userHome: string;
  path(name: string): string;
  /** Writes a file that only the user can read, and returns its path. */
  write(name: string, content: string): Promise<string>;
  start(spec: ProcessSpec): Running;
}

interface Program {
  name: string;
  path: string;
  variables: RegExp;
}

const REMOVAL = { recursive: true, force: true, maxRetries: 3 };
/** It waits until the processes, which may still write there, have been ended. */
const REMOVE_LATER = 'sleep 2; rm -rf -- "$1"';

/** Runs `work` in a new scratch folder. No process and no file of it is left when this settles. */
export async function withScratch<Result>(
  program: Program,
  { env, signal }: { env: Variables; signal: AbortSignal },
  work: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), `pugi-${program.name}-child-`));
  const stopWatchdog = startWatchdog(REMOVE_LATER, folder);
  function removeNow(): void {
    rmSync(folder, REMOVAL);
    stopWatchdog();
  }
  const forget = onExit(removeNow, { alwaysLast: true });
  const path = (name: string) => join(folder, name);
  const cwd = path("empty");
  const allowed = allowedVariables(env, program.variables);
  const processes: Running[] = [];
  // Parallel steps can still be under way when one has failed; they must start nothing then.
  const over = new AbortController();

  async function write(name: string, content: string): Promise<string> {
    over.signal.throwIfAborted();
    await mkdir(dirname(path(name)), { recursive: true });
    await writeFile(path(name), content, { mode: 0o600 });
    return path(name);
  }

  function start({ args, env: added }: ProcessSpec): Running {
    over.signal.throwIfAborted();
    const running = startProcess(program.path, args, {
      cwd,
      env: { ...allowed, ...added },
      signal,
    });
    processes.push(running);
    return running;
  }

  try {
    await mkdir(cwd);
    return await work({ userEnv: env, userHome: env.HOME ?? homedir(), path, write, start });
  } finally {
    over.abort();
    await Promise.all(processes.map((running) => running.stop()));
    await rm(folder, REMOVAL).finally(stopWatchdog);
    forget();
  }
}
