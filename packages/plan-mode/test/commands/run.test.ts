import { enterCodexSandbox } from "@pugi/testkit/codex-sandbox";
import { waitUntil } from "@pugi/testkit/wait";
import { UserError } from "@pugi/toolkit/errors";
import { expect, test } from "vitest";
import { endless, planOrAnswer, PLANS, setUp, TWO_PLANNERS } from "../setting.ts";

const WRITER = { name: "mcp__db__write", description: "Writes rows", readOnly: false };

test("two planners work at once, and their plans are printed and compared", async () => {
  const { run, seen, repository } = setUp({
    async model(asked) {
      await waitUntil(
        () => seen.asked.length === 2,
        () => "the other planner",
      );
      return planOrAnswer(asked);
    },
  });
  const { text, exitCode } = await run([...TWO_PLANNERS, "Limit the rate"]);

  expect(exitCode).toBe(0);
  expect(text).toMatch(
    /# Plan A\n\ndemo:one · \d+s · 1,200 in · 300 out · \$0.250[^]*token bucket/,
  );
  expect(text).toContain(
    "- Both: `src/app.ts`\n- Only A: `src/bucket.ts`\n- Only B: `src/routes.ts`",
  );
  expect(seen.openChildren).toBe(0);
  expect(repository.git("status", "--porcelain")).toBe("");
});

test("a planner gets the reading tools and the shell", { tags: "unix" }, async () => {
  const { run, seen } = setUp();
  await run(["A task"]);
  expect(Object.keys(seen.asked[0].setup.tools)).toEqual(["read", "grep", "find", "ls", "shell"]);
});

test("one planner is the default, and the last choice is remembered", async () => {
  const { run } = setUp();
  const plannersOf = async (...words: string[]) =>
    JSON.parse((await run(["--format", "json", ...words, "A task"])).text).planners;

  expect(await plannersOf()).toMatchObject([{ slot: "A", runner: "demo", model: "one" }]);
  await plannersOf(...TWO_PLANNERS, "--effort", "default", "--effort", "high");
  expect(await plannersOf()).toMatchObject([{ model: "one" }, { model: "two", effort: "high" }]);
});

test("a planner that fails loses nothing of the other, and can be retried", async () => {
  let isDown = true;
  const { run, seen } = setUp({
    model(asked) {
      if (isDown && asked.setup.model === "two") throw new UserError("It is down.", "Try again.");
      return planOrAnswer(asked);
    },
  });
  const first = await run([...TWO_PLANNERS, "A task"]);
  expect(first).toMatchObject({ exitCode: 3, text: expect.stringContaining("token bucket") });
  expect(first.text).toContain("# No plan from B\n\nIt is down.");

  isDown = false;
  const second = await run(["retry"]);
  expect(second).toMatchObject({ exitCode: 0, text: expect.stringMatching(/bucket[^]*window/) });
  expect(seen.asked.map(({ setup }) => setup.model)).toEqual(["one", "two", "two"]);
});

test("cancelling stops the planners and keeps the plan that was done", async () => {
  const { run, seen } = setUp({
    model: (asked) => (asked.setup.model === "one" ? PLANS.one : endless(asked)),
  });
  const cancel = new AbortController();
  const running = run([...TWO_PLANNERS, "A task"], { signal: cancel.signal });
  await waitUntil(
    () => seen.asked.length === 2,
    () => "the planners",
  );
  cancel.abort();

  expect(await running).toMatchObject({ exitCode: 3, text: expect.stringContaining("stopped") });
  expect(seen.openChildren).toBe(0);
  expect((await run(["show", "a"])).text).toContain("token bucket");
});

test("a planner that takes too long is stopped", async () => {
  const { run } = setUp({ model: endless, options: { plannerMinutes: 0.001 } });
  expect((await run(["A task"])).text).toContain("It took over 0.001 minutes.");
});

test("a planner that writes without end fails, and the run stays small", async () => {
  const { run } = setUp({ model: () => "x".repeat(500_001) });
  const { text, exitCode } = await run(["A task"]);
  expect(exitCode).toBe(3);
  expect(text).toMatch(/No plan from A\n\nThe plan is over 500,000 characters/);
});

test("in Codex's sandbox nothing is planned", async () => {
  const { run, seen } = setUp();
  enterCodexSandbox();
  expect((await run(["A task"])).text).toContain("cannot run inside a sandbox");
  expect(seen.asked).toEqual([]);
});

test("a planner of a reopened run is given its context back", async () => {
  const { run, seen } = setUp({
    model(asked) {
      asked.onEvent?.({ type: "tool", name: "read", summary: "src/routes.ts" });
      return planOrAnswer(asked);
    },
  });
  await run([...TWO_PLANNERS, "Limit the rate"]);
  expect((await run(["ask", "b", "Why a window?"])).text).toContain("two says");
  await run(["ask", "B", "And Redis?"]);

  const { prompt } = seen.asked[3];
  expect(prompt).toMatch(
    /Limit the rate[^]*read src\/routes.ts[^]*Why a window[^]*sliding[^]*Redis/,
  );
  expect(prompt).not.toContain("token bucket");
});

test(
  "only tools that the user named reach a planner, and they show as widening",
  { tags: "unix" },
  async () => {
    const extraTools = [
      WRITER,
      { ...WRITER, name: "mcp__docs__search" },
      { ...WRITER, name: "other" },
    ];
    const options = { alwaysOffer: ["mcp__docs__*"], grants: ["npm test"] };
    const { run, seen } = setUp({ extraTools, options });
    const { notes } = await run(["--tool", WRITER.name, "A task"]);

    expect(seen.asked[0].setup.extraTools).toEqual([WRITER.name, "mcp__docs__search"]);
    expect(notes).toEqual([
      "Policy widened by: grant npm test, tool mcp__db__write, tool mcp__docs__search",
    ]);
  },
);

test.each(["grants", "completionHooks", "alwaysOffer", "jev", "sandbox", "exportFolder"])(
  "a repository cannot set %s",
  async (key) => {
    const { run, repository } = setUp();
    repository.write({ ".pugi/plan-mode.json": JSON.stringify({ [key]: ["rm ..."] }) });
    expect((await run(["A task"])).text).toContain("which a repository may not set");
  },
);

test("a repository can add to the planners' instructions", async () => {
  const { run, repository, seen } = setUp();
  repository.write({ ".pugi/plan-mode.json": '\uFEFF{ // ours\r\n"instructions": "Use tabs.", }' });
  await run(["A task"]);
  expect(seen.asked[0].setup.instructions).toContain("Use tabs.");
});

test("`host` names the host's own models, and alone its current one", async () => {
  const { run, seen } = setUp();
  const { text } = await run(["--planner", "host:two", "--planner", "host", "A task"]);
  expect(text).toMatch(/demo:two[^]*demo:one/);
  expect(seen.asked).toHaveLength(2);
});

test("a model's escape codes never reach the terminal", async () => {
  const { run } = setUp({ model: () => "## Goal\n\x1b[2Jclear" });
  expect((await run(["A \x1b]0;task\x07"])).text).not.toMatch(/[\x07\x1b]/);
});

test.each([
  [["--planner", "nope:x", "A task"], 'no harness "nope"'],
  [[...TWO_PLANNERS, "--planner", "demo", "A task"], "at most two"],
  [["--planner", "demo:two", "--effort", "max", "A task"], "Use low, high."],
  [["--effort", "low", "A task"], "belongs to a --planner"],
  [["--tool", "nope", "A task"], 'no tool "nope"'],
  [["--planner", "demo"], "There is no task"],
  [["--run", "1", "A task"], "takes no task"],
  [["x".repeat(100_001)], "over 100,000 characters"],
  [["ask", "Why?"], "a planner and a question"],
  [["check", "ls", "src"], "takes one command"],
])("bad usage %#", async (words, message) => {
  const { run, seen } = setUp();
  expect(await run(words)).toMatchObject({ exitCode: 2, text: expect.stringContaining(message) });
  expect(seen.asked).toEqual([]);
});

test(
  "check gives the decision, its reason and an exit code, and runs nothing",
  { tags: "unix" },
  async () => {
    const { run, repository } = setUp({ options: { grants: ["touch made"] } });
    expect(await run(["check", "git log | head"])).toMatchObject({ exitCode: 0 });
    expect(await run(["check", "touch made"])).toMatchObject({
      exitCode: 0,
      text: "Allowed: Your grants widen the policy for it (touch made).",
    });
    const refused = await run(["check", "--format", "json", "find . -delete"]);
    expect(refused.exitCode).toBe(1);
    expect(JSON.parse(refused.text)).toMatchObject({ allowed: false, word: "-delete" });
    expect(repository.git("status", "--porcelain")).toBe("");
  },
);

test("a grant that is no plain command is a usage error", { tags: "unix" }, async () => {
  const { run } = setUp({ options: { grants: ["npm test | tee x"] } });
  expect(await run(["check", "ls"])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining("grants"),
  });
});

test.each(["stop", "implement A", "export M2 --to plan.md"])(
  "/plan %s plans nothing",
  async (line) => {
    const { run, seen } = setUp();
    expect(await run(["run", ...TWO_PLANNERS, "--", line])).toMatchObject({
      exitCode: 2,
      text: expect.stringContaining(`/plan-${line}`),
    });
    expect(seen.asked).toEqual([]);
  },
);

test("a plan that is followed by a tool call and a last remark is kept", async () => {
  const { run } = setUp({
    model({ onEvent }) {
      onEvent({ type: "text", delta: PLANS.one });
      onEvent({ type: "message" });
      return "It stands.";
    },
  });
  expect((await run(["A task"])).text).toContain(`${PLANS.one}\n## Remarks\nIt stands.`);
});
