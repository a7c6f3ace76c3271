import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { scratchFolder } from "../scratch.ts";
import type { Cost } from "./growth.ts";

interface ProcessOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  input?: string;
  /** The exit code that is expected. */
  exitCode?: number;
}

// `resourceUsage` would count the memory of the parent from which the process was forked. This is
// CommonJS, as `--import` would add 4 ms to each start.
const REPORT_STATUS = join(scratchFolder("preload"), "report-status.cjs");
writeFileSync(
  REPORT_STATUS,
  `const { readFileSync, writeSync } = require("node:fs");
  process.on("exit", () => writeSync(3, readFileSync("/proc/self/status")));`,
);

/** Runs a Node program to its end, for its time and its peak resident size. */
export async function measureProcess(
  args: string[],
  { cwd, env, input = "", exitCode = 0 }: ProcessOptions,
): Promise<Required<Pick<Cost, "ms" | "megabytes">> & { stdout: string }> {
  const result = await execa(process.execPath, ["--require", REPORT_STATUS, ...args], {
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
