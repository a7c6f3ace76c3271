// The packed gate, and scripted reviewers for it on loopback.

import { join } from "node:path";
import { measureProcess } from "@pugi/testkit/bench/process";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import type { TestRepository } from "@pugi/testkit/repository";

export const CLEAN = '{"findings":[]}';
export const BIN = join((await packPlugin("quad-review")).folder, "dist/bin.js");
export const model = await startModelServer(() => CLEAN);
export const KEYS = {
  ANTHROPIC_API_KEY: "dummy",
  ANTHROPIC_BASE_URL: model.url,
  GEMINI_API_KEY: "dummy",
  GOOGLE_GEMINI_BASE_URL: model.url,
  PUGI_API_KEY: "dummy",
  PUGI_BASE_URL: model.url,
};

const home = cleanEnvironment(KEYS);

export function runGate(
  { root }: TestRepository,
  args: string[] = [],
  { env = home, exitCode = 0 } = {},
): ReturnType<typeof measureProcess> {
  return measureProcess([BIN, ...args], { cwd: root, env, exitCode });
}
