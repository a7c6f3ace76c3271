import { runCommand } from "@pugi/testkit/command";
import { startModelServer } from "@pugi/testkit/model/server";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { afterAll, beforeEach, vi } from "vitest";
import { plugin } from "../src/plugin.ts";
import { bySeat, keysFor } from "./replies.ts";

/** A scripted model behind all four seats, and an empty home, for each test of the file. */
export const model = await startModelServer(bySeat({}));
afterAll(() => model.close());
beforeEach(() => {
  vi.unstubAllEnvs();
  setEnv({ ...keysFor(model.url), PUGI_HOME: scratchFolder("pugi") });
  model.play(bySeat({}));
});

export function setEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

/** A repository whose working tree changes line 2 of a.ts. */
export function editedRepository(base = {}) {
  const repo = createRepository({ "a.ts": "const a = 1;\nconst b = 2;\nconst c = 3;\n", ...base });
  repo.write({ "a.ts": "const a = 1;\nconst b = divide(a, 0);\nconst c = 3;\n" });
  return repo;
}

export function run(repo, words = [], options = {}) {
  return runCommand(plugin, words, { cwd: repo.root, options });
}

/** The JSON report, with the exit code. */
export async function gate(repo, words = [], options = {}) {
  const { text, exitCode, failed } = await run(repo, [...words, "--format", "json"], options);
  if (failed) throw new Error(text);
  return { ...JSON.parse(text), exitCode };
}

export function everythingSent() {
  return model.requests.map((request) => `${request.system}\n${request.user}`).join("\n");
}
