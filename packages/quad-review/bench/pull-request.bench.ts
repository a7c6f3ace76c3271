// A pull request in CI, against a fake GitHub, a fake GitLab and a scripted model on loopback. Each
// job has a new checkout and a new home, and only the gate's process is timed. The action's steps run
// as a runner would run them. The cold one downloads from npm; the Actions cache is a local folder,
// so its transfer time is not counted.
//
// Threads: there are as many findings as threads that people started, each with one reply.
// Pushes: each fixes the finding of the one before and brings a new one. The last job is timed.

import assert from "node:assert/strict";
import { type Cost, type Costs, growth } from "@pugi/testkit/bench/growth";
import { type Figure, printFigures, race } from "@pugi/testkit/bench/measure";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { runAction } from "@pugi/testkit/forge/actions-runner";
import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { hostOnGitLab } from "@pugi/testkit/forge/gitlab";
import { type FakeForge, FakePullRequest } from "@pugi/testkit/forge/pull-request";
import { createRepository } from "@pugi/testkit/repository";
import { CLEAN, KEYS, model, runGate } from "./cli.ts";
import { pathOf, reporting, source, sources } from "./flaws.ts";

type Forge = FakeForge & { requests: unknown[] };
type StartForge = (pullRequest: FakePullRequest) => Promise<Forge>;

const FILES = 30;
const FORGES = { GitHub: hostOnGitHub, GitLab: hostOnGitLab };
const BLOCKED = 1;
const started: Forge[] = [];

async function openPullRequest(files: number, start: StartForge = hostOnGitHub): Promise<Forge> {
  const forge = await start(new FakePullRequest(createRepository(sources(files, 0))));
  forge.pullRequest.pageSize = 100;
  started.push(forge);
  return forge;
}

/** `sent` is the characters that go to models, and `requests` counts those to the forge. */
async function runJob(forge: Forge, exitCode = 0): Promise<Cost & { sent: number }> {
  const job = forge.trigger();
  const [asked, called] = [model.requests.length, forge.requests.length];
  const env = cleanEnvironment({ ...KEYS, ...job.env });
  const cost = await runGate(job.checkOut(), ["--comment"], { env, exitCode });
  assert.deepEqual(forge.faults, []);
  const sent = model.requests.slice(asked).reduce((sum, { raw }) => sum + raw.length, 0);
  return { ...cost, sent, requests: forge.requests.length - called };
}

async function startUp(): Promise<Figure[]> {
  const github = await openPullRequest(1);
  github.pullRequest.push("Skip the checks", sources(1, 1));
  const cache = new Map<string, string>();

  /** Until the gate could start: `--version` stands in for the review. */
  async function start(): Promise<number> {
    const job = github.trigger();
    const inputs = { args: "--version" };
    const result = await runAction({ cwd: job.checkOut().root, env: job.env, inputs, cache });
    if (result.exitCode !== 0) throw new Error(result.output);
    return Object.values(result.milliseconds).reduce((sum, time) => sum + time);
  }
  function figure(caches: string, ms: number, seconds: number): Figure {
    const target = { text: `${seconds} s`, met: ms <= seconds * 1000 };
    const measured = `${(ms / 1000).toFixed(1)} s`;
    return { what: `The action is ready, ${caches} caches`, measured, target };
  }
  const cold = await start();
  const { warm } = await race({ warm: start }, 3);
  return [figure("cold", cold, 15), figure("warm", warm, 3)];
}

async function laterRuns(): Promise<Figure[]> {
  model.play(() => CLEAN);
  const github = await openPullRequest(FILES);
  const { pullRequest } = github;
  pullRequest.push("Skip the checks", sources(FILES, 5));
  const first = await runJob(github);
  async function figure(what: string, limit: number): Promise<Figure> {
    const { sent, requests } = await runJob(github);
    const percent = (100 * sent) / first.sent;
    const measured = `${percent.toFixed(0)}% of the first run's text; ${requests} requests to GitHub`;
    return { what, measured, target: { text: `${limit}%`, met: percent <= limit } };
  }

  pullRequest.push("Change one file again", { [pathOf(0)]: source(0, 4) });
  const push = await figure(`A push that edits one file of ${FILES}`, 20);
  pullRequest.title = "Other words";
  const rerun = await figure("A re-run with a reworded title", 0);
  pullRequest.advanceBase("Other work", { "other.ts": "export {};\n" });
  pullRequest.rebase();
  return [push, rerun, await figure("An unrelated rebase", 0)];
}

async function threads(startForge: StartForge, count: number): Promise<Costs> {
  const files = count / 5;
  const forge = await openPullRequest(files + 1, startForge);
  const { pullRequest } = forge;
  for (let index = 0; index < count; index++) {
    const anchor = { path: pathOf(index % files), line: 2, side: "new" } as const;
    const thread = pullRequest.say("maintainer", "Why?", { kind: "inline", anchor });
    pullRequest.reply(thread, "author", "It is quicker.");
  }
  pullRequest.push("Skip the checks", sources(files, 5));
  const first = await runJob(forge, BLOCKED);
  const rerun = await runJob(forge, BLOCKED);
  pullRequest.push("Check after all", sources(files, 0));
  pullRequest.push("Say so", { [pathOf(files)]: `// Checked.\n${source(files, 0)}` });
  return { "The first job": first, "A re-run": rerun, "All are fixed": await runJob(forge) };
}

async function pushes(startForge: StartForge, count: number): Promise<Costs> {
  const forge = await openPullRequest(count + 1, startForge);
  const { pullRequest } = forge;
  let last: Cost = { ms: Number.NaN };
  for (let file = 1; file <= count; file++) {
    const fixed = `// Checked.\n${source(file - 1, 0)}`;
    pullRequest.push("Go on", { [pathOf(file - 1)]: fixed, [pathOf(file)]: source(file, 1) });
    last = await runJob(forge, BLOCKED);
  }
  return { "The last job": last };
}

printFigures("The gate on a pull request", [...(await startUp()), ...(await laterRuns())]);
for (const [name, startForge] of Object.entries(FORGES)) {
  model.play(reporting("P0"));
  printFigures(`The gate on ${name}, at ten times the size`, [
    ...(await growth(10, "findings and threads", (count) => threads(startForge, count))),
    ...(await growth(2, "pushes", (count) => pushes(startForge, count))),
  ]);
}
for (const forge of started) await forge[Symbol.asyncDispose]();
await model.close();
