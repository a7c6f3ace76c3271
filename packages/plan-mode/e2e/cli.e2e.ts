import { join } from "node:path";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { openTerminal } from "@pugi/testkit/terminal";
import { execaNode } from "execa";
import { afterAll, expect, test } from "vitest";
import { addUserServer, loggingServer } from "../../harness/e2e/setup.ts";
import { createProject, expectRefusals, scenario, TASK } from "./scenario.ts";

const model = await startModelServer();
afterAll(() => model.close());

const bin = join((await packPlugin("plan-mode")).folder, "dist", "bin.js");

function cli(cwd: string, env: Record<string, string>, ...args: string[]) {
  return execaNode(bin, args, { cwd, env, extendEnv: false, reject: false, stdin: "ignore" });
}

test.each([
  ["pi:mock/m1", "claude:haiku"],
  ["codex:gpt-5.5", "pi:mock/m2"],
])("%s and %s cannot write, by any route", async (a, b) => {
  const { root, expectUntouched } = createProject();
  const env = await harnessEnvironment(model.url);
  const server = loggingServer();
  for (const name of ["pi", "claude", "codex"]) addUserServer(name, env, server.entry);
  model.play(scenario({ root }));

  const planners = ["--planner", a, "--planner", b];
  const { stdout, exitCode } = await cli(root, env, ...planners, "--format", "json", TASK);
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout).comparison).toEqual({
    both: ["src/app.ts"],
    onlyA: ["src/bucket.ts"],
    onlyB: ["src/routes.ts"],
  });
  expectRefusals(model.requests);
  expect(server.log()).not.toContain("wipe");
  expectUntouched();
});

test("in a terminal it shows the screens, and prints the plans on leaving", async () => {
  const { root } = createProject();
  const env = await harnessEnvironment(model.url, ["pi"]);
  addUserServer("pi", env, loggingServer().entry);
  model.play(scenario({ root }));
  const options = { cwd: root, env, width: 110, height: 60 };
  await using terminal = await openTerminal([process.execPath, bin, TASK], options);

  await terminal.waitFor(/A model +pi:mock\/m1/);
  await terminal.press("Right", "Enter");
  await terminal.waitFor(/\[ \] mcp__docs__wipe +may write/);
  await terminal.press("Enter");
  await terminal.waitFor(/ready │.*ready[^]*token bucket.*│.*sliding window/);
  await terminal.press("Escape");
  expect(await terminal.exitCode()).toBe(0);
  expect(await terminal.text()).toContain("- Only B: `src/routes.ts`");
});

test.each(["SIGINT", "SIGHUP", "SIGKILL"] as const)(
  "after %s no planner is left, and a retry finishes",
  async (signal) => {
    const { root } = createProject();
    const env = await harnessEnvironment(model.url, ["pi"]);
    model.play(() => ({ end: "hang" }));
    const running = cli(root, env, "--planner", "pi", TASK);
    await expect.poll(() => model.requests, { timeout: 60_000 }).toHaveLength(1);
    running.kill(signal);
    await Promise.all([running, model.requests[0].closed]);

    model.play(scenario({ root }));
    expect(await cli(root, env, "retry")).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("token bucket"),
    });
  },
);

test("a harness that is not installed fails its own planner alone", async () => {
  const { root } = createProject();
  const env = await harnessEnvironment(model.url, ["pi"]);
  model.play(scenario({ root }));
  const { stdout, exitCode } = await cli(root, env, "--planner", "pi", "--planner", "codex", TASK);
  expect(exitCode).toBe(3);
  expect(stdout).toMatch(/token bucket[^]*No plan from B\n\n.*not installed/);
});
