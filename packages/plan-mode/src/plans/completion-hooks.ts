import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "@pugi/toolkit/errors";
import { printable } from "@pugi/toolkit/text/printable";
import type { Workspace } from "../workspace.ts";

const TIMEOUT_MS = 60_000;
const MAX_SHOWN_BYTES = 500;

/** Runs each of the user's hooks with the plan's path, and returns a sentence for each that failed. */
export async function runCompletionHooks(
  { root, completionHooks }: Workspace,
  event: "implement" | "export",
  path: string,
  signal: AbortSignal,
): Promise<string[]> {
  const env = { ...process.env, PLAN_PATH: path, PLAN_EVENT: event };
  const failures: string[] = [];
  for (const [program = "", ...args] of completionHooks) {
    try {
      await runHook(program, [...args, path], { cwd: root, env, signal });
    } catch (error) {
      failures.push(printable(`The completion hook ${program} failed: ${messageOf(error)}`));
    }
  }
  return failures;
}

/** Its errors go to a file. A pipe would keep us waiting for any editor that it leaves open. */
async function runHook(program: string, args: string[], options: SpawnOptions): Promise<void> {
  const logPath = join(tmpdir(), `plan-mode-hook-${crypto.randomUUID()}`);
  const log = await open(logPath, "wx+", 0o600);
  try {
    await rm(logPath);
    const child = spawn(program, args, {
      ...options,
      stdio: ["ignore", "ignore", log.fd],
      timeout: TIMEOUT_MS,
      killSignal: "SIGKILL",
    });
    await once(child, "exit");
    if (child.killed) throw new Error(`it took over ${TIMEOUT_MS / 1000} s`);
    if (child.exitCode === 0) return;
    throw new Error((await endOf(log)) || `it ended with ${child.exitCode ?? child.signalCode}`);
  } finally {
    await log.close();
  }
}

async function endOf(log: FileHandle): Promise<string> {
  const position = Math.max(0, (await log.stat()).size - MAX_SHOWN_BYTES);
  const { buffer, bytesRead } = await log.read({ length: MAX_SHOWN_BYTES, position });
  return buffer.toString("utf8", 0, bytesRead).trim();
}
