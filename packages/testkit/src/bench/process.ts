import { execa } from "execa";
import type { Cost } from "./growth.ts";

interface ProcessOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  input?: string;
  /** The exit code that is expected. */
  exitCode?: number;
}

/** `resourceUsage` would count the memory of the parent from which the process was forked. */
const REPORT_STATUS = `data:text/javascript,import { readFileSync, writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, readFileSync("/proc/self/status")))`;

/** Runs a Node program to its end, for its time and its peak resident size. */
export async function measureProcess(
  args: string[],
  { cwd, env, input = "", exitCode = 0 }: ProcessOptions,
): Promise<Required<Pick<Cost, "ms" | "megabytes">> & { stdout: string }> {
  const result = await execa(process.execPath, ["--import", REPORT_STATUS, ...args], {
    cwd,
    env,
    input,
    extendEnv: false,
    reject: false,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  if (result.exitCode !== exitCode) {
    throw new Error(
      `${args.join(" ")} exited with ${result.exitCode}: ${result.stderr}${result.stdout}`,
    );
  }
  const megabytes = Number(/VmHWM:\s*(\d+)/.exec(result.stdio[3])?.[1]) / 1024;
  return { ms: result.durationMs, megabytes, stdout: result.stdout };
}
