import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { readLines } from "@pugi/toolkit/text/json";
import { execa } from "execa";
import { onExit } from "signal-exit";
import type { Variables } from "./environment.ts";
import { startWatchdog } from "./watchdog.ts";

export interface ProcessSpec {
  args: string[];
  /** Added to the allowlisted environment. */
  env?: Variables;
}

export interface Running {
  /** Standard output. It throws when the program could not be started. */
  lines: AsyncGenerator<string>;
  write(text: string): void;
  closeInput(): void;
  /** Waits for the process to end by itself. */
  exit(): Promise<Exit>;
  /** Ends the process and all that it started. Call it however the run went. */
  stop(): Promise<void>;
}

export interface Exit {
  /** `null` when a signal ended it. */
  code: number | null;
  stderr: string;
}

const MAX_OUTPUT_MEGABYTES = 128;
const MAX_STDERR_LENGTH = 64 * 1024;
/** Time for a program to stop the servers that it put in process groups of their own. */
const GRACE_MS = 1000;
const END_GROUP = `kill -TERM "-$1" && sleep ${GRACE_MS / 1000} && kill -KILL "-$1"`;
const IS_WINDOWS = process.platform === "win32";

/** Starts a program in a process group of its own, which never outlives this process. */
export function startProcess(
  path: string,
  args: string[],
  { cwd, env, signal }: { cwd: string; env: Variables; signal: AbortSignal },
): Running {
  signal.throwIfAborted();
  const child = execa(path, args, {
    cwd,
    env,
    extendEnv: false,
    detached: !IS_WINDOWS,
    buffer: false,
    reject: false,
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    if (stderr.length < MAX_STDERR_LENGTH) stderr += text;
  });

  const signalTree = (name: NodeJS.Signals) => child.pid !== undefined && kill(child.pid, name);
  const forget = onExit(() => void signalTree("SIGTERM"));
  // A leftover process would hold the pipes open, and with them the run.
  child.once("exit", () => signalTree("SIGKILL"));
  if (child.pid !== undefined) child.once("exit", startWatchdog(END_GROUP, String(child.pid)));
  const ended = child.pid === undefined ? undefined : once(child, "exit");

  async function stop(): Promise<void> {
    signal.removeEventListener("abort", onAbort);
    if (child.exitCode === null && child.signalCode === null && signalTree("SIGTERM")) {
      await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
      signalTree("SIGKILL");
    }
    await ended;
    child.stdout.destroy();
    child.stderr.destroy();
    forget();
  }
  const onAbort = () => void stop();
  signal.addEventListener("abort", onAbort);

  async function* lines(): AsyncGenerator<string> {
    if (child.pid === undefined) throw new Error((await child).originalMessage);
    yield* readLines(child.stdout, MAX_OUTPUT_MEGABYTES);
  }

  return {
    lines: lines(),
    write: (text) => void child.stdin.write(text),
    closeInput: () => void child.stdin.end(),
    async exit() {
      await child;
      return { code: child.exitCode, stderr };
    },
    stop,
  };
}

function kill(pid: number, signal: NodeJS.Signals): boolean {
  if (IS_WINDOWS) {
    void execa("taskkill", ["/pid", String(pid), "/t", "/f"], { reject: false });
    return true;
  }
  try {
    return process.kill(-pid, signal);
  } catch {
    // The group is already empty.
    return false;
  }
}
