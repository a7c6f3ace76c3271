import { join } from "node:path";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { execa } from "execa";
import { afterAll, beforeEach } from "vitest";
import { bySeat, keysFor } from "../test/replies.ts";
import { filesWith, openShop, seeing } from "./shop.ts";

export const model = await startModelServer(bySeat({}));
afterAll(() => model.close());
beforeEach(() => model.play(bySeat({})));

export const BIN = join((await packPlugin("quad-review")).folder, "dist/bin.js");

export function environment(extra = {}) {
  return cleanEnvironment({ ...keysFor(model.url), ...extra });
}

/** The built CLI, in a process of its own with a new home. */
export function cli(repo, words = [], env = {}) {
  const options = { cwd: repo.root, env: environment(env), extendEnv: false, reject: false };
  return execa(process.execPath, [BIN, ...words], options);
}

export async function report(repo, words = [], env = {}) {
  const { stdout, stderr, exitCode } = await cli(repo, [...words, "--format", "json"], env);
  if (stdout === "") throw new Error(stderr);
  return { ...JSON.parse(stdout), exitCode, stderr };
}

/** One run of a CI job, in a new checkout and a new home. `asked` counts its requests to models. */
export async function runJob(job, words = [], env = {}) {
  const before = model.requests.length;
  const result = await report(job.checkOut(), ["--comment", ...words], { ...job.env, ...env });
  return { ...result, asked: model.requests.length - before };
}

/** A pull request with these bugs, which the reviewers see. */
export function shopWith(...bugs) {
  const shop = openShop();
  shop.push("Add features", filesWith(...bugs));
  model.play(seeing(...bugs));
  return shop;
}
