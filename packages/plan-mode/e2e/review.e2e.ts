import { dirname } from "node:path";
import { installClaude } from "@pugi/testkit/hosts/claude";
import { submit } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { installProgram } from "@pugi/testkit/programs";
import type { Terminal } from "@pugi/testkit/terminal";
import { waitUntil } from "@pugi/testkit/wait";
import { afterAll, expect, test } from "vitest";
import { PLANS, REVISED, UNTIDY } from "../test/setting.ts";
import { createProject, isPlanner, TASK } from "./scenario.ts";

const model = await startModelServer();
afterAll(() => model.close());

const PLAN_M = UNTIDY.slice(UNTIDY.indexOf("# Plan")).replace("token bucket", "merged bucket");
const plugins = ["plan-mode", "diff-review"];

function play(saveTool: string, writes: object[]) {
  const merging = steps(
    { toolCalls: [{ name: saveTool, input: { markdown: PLAN_M } }] },
    "Merged.",
  );
  model.play((request) => {
    if (request.user.includes("Planning is over")) {
      return steps({ toolCalls: writes }, "Built.")(request);
    }
    if (!isPlanner(request)) return merging(request);
    if (request.user.includes("Revise your plan")) return REVISED;
    return /m2|haiku/.test(request.model) ? PLANS.two : UNTIDY;
  });
}

async function comment(terminal: Terminal, on: string, text: string) {
  await terminal.type(`/${on}\rc${text}\r`);
  await terminal.waitFor(`(draft): ${text}`);
}

/** Claude Code's question ignores the keys of its first moments. A digit too many does no harm. */
async function pressUntil(terminal: Terminal, digit: string, wanted: string) {
  async function isShown() {
    await terminal.press(digit);
    return (await terminal.text()).includes(wanted);
  }
  await waitUntil(isShown, () => wanted);
}

/** From two finished plans to the request for plan M. */
async function reviseAndMerge(terminal: Terminal) {
  await terminal.waitFor(/ready[^]*token bucket/);
  await terminal.waitForGone("planning");
  await comment(terminal, "Key it", "Use the API key.");
  await comment(terminal, "Document the", "Not needed.");
  await terminal.type(":w\r");
  await terminal.waitFor("› Send 2 comments to planner A");
  await terminal.press("Enter");
  await terminal.waitFor(/changes since A1[^]*A2: It now uses the key/);
  await terminal.type("/client's API key\r");
  await terminal.waitFor(/- +• Key it by the client's address.*\n.\+ +• Key it/);
  await terminal.type("m\r");
}

async function answerAndImplement(terminal: Terminal) {
  await terminal.waitFor(/M {2}your agent[^]*merged bucket/);
  await comment(terminal, "Queue or refuse", "Queue.");
  await terminal.type("inote\rSkip the docs\r");
}

async function expectUnplannedFile(terminal: Terminal, command: string) {
  await terminal.waitFor("Built.");
  expect(model.requests.findLast(({ user }) => user.includes("Planning is over"))?.user).toMatch(
    /merged bucket[^]*\*\*Answer:\*\* Queue.[^]*Skip the docs/,
  );
  await submit(terminal, command);
  await terminal.waitFor(/stray.ts.*not in the plan/);
}

const SIZES = [
  { width: 80, height: 24 },
  { width: 200, height: 50 },
];

test.each(SIZES)(
  "Claude Code at $width by $height: from plans to an unplanned file",
  async (size) => {
    const { root, repository } = createProject();
    const claude = await installClaude({ plugins, modelUrl: model.url });
    const writes = ["src/bucket.ts", "stray.ts"].map((path) =>
      claude.writeCall(repository.path(path), "x\n"),
    );
    play("mcp__plan-mode__plan_save", writes);
    await using terminal = await claude.openTui(root, size);

    await submit(terminal, `/plan-mode --planner claude:sonnet --planner claude:haiku ${TASK}`);
    await reviseAndMerge(terminal);
    expect(await terminal.waitFor(/Plan M is saved[^]*Open the board[^]*Implement it/)).toMatch(
      /^ +2\. Should the limit cover health checks/m,
    );
    await pressUntil(terminal, "1", "M  your agent");
    await answerAndImplement(terminal);
    await expectUnplannedFile(terminal, "/diff-review");
  },
);

test.each(SIZES)("Pi at $width by $height: from plans to an unplanned file", async (size) => {
  const { root, repository } = createProject();
  const pi = await installPi({ plugins, modelUrl: model.url });
  play(
    "plan_save",
    ["src/bucket.ts", "stray.ts"].map((path) => pi.writeCall(repository.path(path), "x\n")),
  );
  await using terminal = await pi.openTui(root, size);

  await submit(terminal, `/plan --planner pi:mock/m1 --planner pi:mock/m2 ${TASK}`);
  await reviseAndMerge(terminal);
  await terminal.waitFor(/Merged.[^]*Plan: A ready, B ready, M ready/);
  await submit(terminal, "/plan");
  await answerAndImplement(terminal);
  for (const title of ["Implement plan M with", "which context?"]) {
    await terminal.waitFor(title);
    await terminal.press("Enter");
  }
  await expectUnplannedFile(terminal, "/diff");
});

test("Claude Code plans on its own models, though Pi is installed", async () => {
  const { root } = createProject();
  const claude = await installClaude({ plugins: ["plan-mode"], modelUrl: model.url });
  claude.env.PATH = `${dirname(await installProgram("pi"))}:${claude.env.PATH}`;
  model.play(() => PLANS.one);
  expect((await claude.run(root, `/plan-mode ${TASK}`)).stdout).toContain("claude:default");
  expect(model.requests.map(({ api }) => api)).toEqual(["anthropic"]);
});

test("Claude Code: the settings, an edit in $EDITOR, and implementing plan M as offered", async () => {
  const { root } = createProject();
  const claude = await installClaude({ plugins: ["plan-mode"], modelUrl: model.url });
  claude.env.EDITOR = `sh -c 'sed -i s/Each/Every/ "$2"' editor`;
  play("mcp__plan-mode__plan_save", [claude.shellCall("true")]);
  await using terminal = await claude.openTui(root, { width: 80, height: 24 });

  await submit(terminal, `/plan-mode ${TASK}`);
  await terminal.waitFor(/A model +claude:default/);
  await terminal.press("Enter");
  await terminal.waitFor("For claude:default");
  await terminal.press("Enter");
  await terminal.waitFor(/ready[^]*token bucket/);
  await terminal.press("E");
  await terminal.waitFor(/\+Every client[^]*Saved your edit as plan A2/);
  await terminal.press("q");
  await terminal.waitFor("Saved: plan A2.");

  await submit(terminal, "/plan-merge");
  await terminal.waitFor("Plan M is saved");
  await pressUntil(terminal, "2", "Built.");
  expect(model.requests.map(({ user }) => user).join()).toContain("Implement plan M");
});
