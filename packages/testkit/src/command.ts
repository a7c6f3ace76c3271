import { execute, type Result } from "@pugi/host/command/execute";
import type { Host } from "@pugi/host/contract/host";
import type { Plugin } from "@pugi/host/contract/plugin";

/** The least that a host offers, plus whatever the test gives it. */
export function testHost(overrides: Partial<Host> & { cwd: string }): Host {
  const { signal } = new AbortController();
  return { signal, color: false, progress() {}, note() {}, ...overrides };
}

/** Runs a command line in this process, which is many times quicker than starting the CLI. */
export async function runCommand(
  plugin: Plugin,
  words: string[],
  overrides: Partial<Host> & { cwd: string },
): Promise<Result & { notes: string[] }> {
  const notes: string[] = [];
  const host = testHost({ note: (text) => notes.push(text), ...overrides });
  return { ...(await execute(plugin, words, host)), notes };
}
