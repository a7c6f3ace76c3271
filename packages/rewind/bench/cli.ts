import assert from "node:assert/strict";
import { join } from "node:path";
import { measureProcess } from "@pugi/testkit/bench/process";

type Run = ReturnType<typeof measureProcess>;

const BIN = join(import.meta.dirname, "..", "dist", "bin.js");

export function runCli(cwd: string, ...args: string[]): Run {
  return measureProcess([BIN, ...args], { cwd, env: process.env });
}

/** The start of a turn, as Claude Code and Codex report it. */
export async function runHook(cwd: string): Run {
  const event = { hook_event_name: "UserPromptSubmit", session_id: "hooks", cwd, prompt: "Go on" };
  const input = JSON.stringify({ ...event, prompt_id: crypto.randomUUID() });
  const run = await measureProcess([BIN, "--from-host", "hook"], { cwd, env: process.env, input });
  // A hook that prints anything is reporting a failure.
  assert.equal(run.stdout, "");
  return run;
}
