// A pull request in CI, against a fake GitHub and a scripted model on loopback. The action's steps
// run as a runner would run them, each time on a new machine. The cold one downloads from npm; the
// Actions cache is a local folder, so its transfer time is not counted.

import { join } from "node:path";
import { type Figure, percentile, printFigures } from "@pugi/testkit/bench/measure";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { runAction } from "@pugi/testkit/forge/actions-runner";
import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { FakePullRequest } from "@pugi/testkit/forge/pull-request";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { createRepository } from "@pugi/testkit/repository";
import { execa } from "execa";

const FILES = 30;
const ROUNDS = 3;

function source(file: number, version: number): string {
  const line = (at: number) => `export const value${file}_${at} = compute(${at}, ${version});\n`;
  return Array.from({ length: 40 }, (_, at) => line(at)).join("");
}

function allFiles(version: number): Record<string, string> {
  const files = Array.from({ length: FILES }, (_, file) => [`f${file}.ts`, source(file, version)]);
  return Object.fromEntries(files) as Record<string, string>;
}

const bin = join((await packPlugin("quad-review")).folder, "dist/bin.js");
const model = await startModelServer(() => '{"findings":[]}');
const keys = {
  ANTHROPIC_API_KEY: "dummy",
  ANTHROPIC_BASE_URL: model.url,
  GEMINI_API_KEY: "dummy",
  GOOGLE_GEMINI_BASE_URL: model.url,
  PUGI_API_KEY: "dummy",
  PUGI_BASE_URL: model.url,
};
const pullRequest = new FakePullRequest(createRepository(allFiles(0)));
pullRequest.push("Change every value", allFiles(1));
const github = await hostOnGitHub(pullRequest);

/** Until the gate could start: `--version` stands in for the review. */
async function secondsToStart(cache: Map<string, string>): Promise<number> {
  const job = github.trigger();
  const inputs = { args: "--version" };
  const result = await runAction({ cwd: job.checkOut().root, env: job.env, inputs, cache });
  if (result.exitCode !== 0) throw new Error(result.output);
  return Object.values(result.milliseconds).reduce((sum, time) => sum + time) / 1000;
}

async function startUp(): Promise<Figure[]> {
  const cold: number[] = [];
  const warm: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const cache = new Map<string, string>();
    cold.push(await secondsToStart(cache));
    warm.push(await secondsToStart(cache));
  }
  const figure = (caches: string, times: number[], limit: number): Figure => {
    const median = percentile(times, 50);
    const target = { text: `${limit} s`, met: median <= limit };
    return {
      what: `The action is ready, ${caches} caches`,
      measured: `${median.toFixed(1)} s`,
      target,
    };
  };
  return [figure("cold", cold, 15), figure("warm", warm, 3)];
}

/** The characters that one job sends to models, and its requests to GitHub. */
async function runJob(): Promise<{ sent: number; calls: number }> {
  const job = github.trigger();
  const [asked, called] = [model.requests.length, github.requests.length];
  const env = cleanEnvironment({ ...keys, ...job.env });
  await execa("node", [bin, "--comment"], { cwd: job.checkOut().root, env, extendEnv: false });
  const sent = model.requests.slice(asked).reduce((sum, { raw }) => sum + raw.length, 0);
  return { sent, calls: github.requests.length - called };
}

async function laterRuns(): Promise<Figure[]> {
  const first = await runJob();
  async function figure(what: string, limit: number): Promise<Figure> {
    const { sent, calls } = await runJob();
    const percent = (100 * sent) / first.sent;
    const measured = `${percent.toFixed(0)}% of the first run's text; ${calls} requests to GitHub`;
    return { what, measured, target: { text: `${limit}%`, met: percent <= limit } };
  }

  pullRequest.push("Change one file again", { "f0.ts": source(0, 2) });
  const push = await figure(`A push that edits one file of ${FILES}`, 20);
  pullRequest.title = "Other words";
  const rerun = await figure("A re-run with a reworded title", 0);
  pullRequest.advanceBase("Other work", { "other.ts": "export {};\n" });
  pullRequest.rebase();
  return [push, rerun, await figure("An unrelated rebase", 0)];
}

printFigures("The gate on a pull request", [...(await startUp()), ...(await laterRuns())]);
await github[Symbol.asyncDispose]();
await model.close();
