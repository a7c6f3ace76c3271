import { open, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "@pugi/toolkit/errors";
import { chosenProgram } from "@pugi/toolkit/find-program";
import { printable } from "@pugi/toolkit/text/printable";
import type { Options } from "execa";
import type { PlanProject } from "../config/project.ts";

const TIMEOUT_MS = 60_000;
const MAX_SHOWN_LENGTH = 500;

/** Runs each of the user's hooks with the plan's path, and returns a sentence for each that failed. */
export async function runCompletionHooks(
  { root, completionHooks }: PlanProject,
  event: "implement" | "export",
  path: string,
  signal: AbortSignal,
): Promise<string[]> {
  const env = { PLAN_PATH: path, PLAN_EVENT: event };
  const failures: string[] = [];
  for (const [program = "", ...args] of completionHooks) {
    try {
      await runHook(program, [...args, path], { cwd: root, env, cancelSignal: signal });
    } catch (error) {
      failures.push(printable(`The completion hook ${program} failed: ${messageOf(error)}`));
    }
  }
  return failures;
}

/** Its errors go to a file. A pipe would keep us waiting for any editor that it leaves open. */
async function runHook(name: string, args: string[], options: Options): Promise<void> {
  const program = chosenProgram(name);
  if (!program) throw new Error("it is not on PATH");
  const { execa } = await import("execa");
  const logPath = join(tmpdir(), `plan-mode-hook-${crypto.randomUUID()}`);
  const log = (await open(logPath, "wx", 0o600)).createWriteStream();
  try {
    const { failed, timedOut, originalMessage, exitCode, signal } = await execa(program, args, {
      ...options,
      stdio: ["ignore", "ignore", log],
      timeout: TIMEOUT_MS,
      killSignal: "SIGKILL",
      reject: false,
    });
    if (!failed) return;
    if (timedOut) throw new Error(`it took over ${TIMEOUT_MS / 1000} s`);
    const errors = (await readFile(logPath, "utf8")).slice(-MAX_SHOWN_LENGTH).trim();
    throw new Error(errors || originalMessage || `it ended with ${exitCode ?? signal}`);
  } finally {
    log.destroy();
    await rm(logPath, { force: true });
  }
}
