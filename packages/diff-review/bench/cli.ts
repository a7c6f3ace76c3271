import { join } from "node:path";
import { measureProcess } from "@pugi/testkit/bench/process";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { packPlugin } from "@pugi/testkit/pack";

type Run = ReturnType<typeof measureProcess>;

const BIN = join((await packPlugin("diff-review")).folder, "dist", "bin.js");

/** On screen once the viewer has read everything. */
export const LOADED = /files? viewed/;
export const ours = `${process.execPath} ${BIN}`;
export const env = cleanEnvironment();
// Fixtures write comments and findings from this process.
process.env.PUGI_HOME = env.PUGI_HOME;

export function runCli({ root }: { root: string }, args: string[], input?: string): Run {
  return measureProcess([BIN, ...args], { cwd: root, env, input });
}

export function hook(name: string, folder: { root: string }): Run {
  const input = JSON.stringify({ hook_event_name: name, session_id: "bench", cwd: folder.root });
  return runCli(folder, ["--from-host", "hook"], input);
}
