// How plan-mode's time and memory grow from a usual job to one of ten times the size, through the
// packed CLI. The planner is the real Pi on an instant scripted model, and calls one tool at a time
// in a repository of 1,000 files. The comments are drafts on a plan of 100 steps, on a 180 by 50
// pseudo-terminal. Memory is that of our process, and figures are medians of three.

import assert from "node:assert/strict";
import { join } from "node:path";
import { type Costs, growth, medianCost } from "@pugi/testkit/bench/growth";
import { printFigures } from "@pugi/testkit/bench/measure";
import { measureProcess } from "@pugi/testkit/bench/process";
import { Pty } from "@pugi/testkit/bench/pty";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { longPlan, pathOf, project } from "./fixtures.ts";

const BOARD = /esc close/;

const bin = join((await packPlugin("plan-mode")).folder, "dist", "bin.js");
const model = await startModelServer();
const options = { cwd: project(1000), env: await harnessEnvironment(model.url, ["pi"]) };
const plan = () => measureProcess([bin, "--planner", "pi", "A task"], options);

async function toolCalls(count: number): Promise<Costs> {
  model.play(({ step }) => {
    const read = { name: "read", input: { path: pathOf(step) } };
    const shell = { name: "shell", input: { command: `grep -n value ${pathOf(step)}` } };
    return step < count ? { toolCalls: [step % 2 ? read : shell] } : longPlan(20);
  });
  const cost = await medianCost(plan);
  const results = model.requests.at(-1)?.toolResults ?? [];
  assert.equal(results.filter((text) => text.includes("export const")).length, count);
  return { "A plan": cost };
}

async function comments(count: number): Promise<Costs> {
  model.play(() => longPlan(100));
  await plan();
  const board = `${process.execPath} ${bin}`;
  const last = await Pty.run(board, options, async (pty) => {
    await pty.time("\r", BOARD);
    let ms = 0;
    for (let index = 0; index < count; index++) {
      ms = await pty.time(`jjcWhy${index}?\r`, new RegExp(`draft[^]*Why${index}\\?`));
    }
    await pty.time("\x03", /Run \d/);
    return { ms };
  });
  const reopened = await medianCost(() =>
    Pty.run(board, options, async (pty) => {
      return { ms: await pty.time("\r", BOARD), megabytes: pty.peakMegabytes };
    }),
  );
  return { "Saving the last comment": last, "Opening the board": reopened };
}

printFigures("plan-mode at ten times the size", [
  ...(await growth(10, "tool calls", toolCalls)),
  ...(await growth(5, "comments", comments)),
]);
await model.close();
