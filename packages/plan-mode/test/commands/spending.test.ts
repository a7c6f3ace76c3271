import { existsSync } from "node:fs";
import { slashWords } from "@pugi/host/command/slash";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { choicesFile } from "../../src/runs/paths.ts";
import { planOrAnswer, PLANS, setUp, TWO_PLANNERS } from "../setting.ts";

function typed(line: string): string[] {
  const [, name, rest] = /^\/(\S+) ?(.*)/.exec(line) ?? [];
  return slashWords(
    plugin,
    plugin.slashCommands.find(({ names }) => names.includes(name)),
    rest,
  );
}

async function planned(model = planOrAnswer) {
  const setting = setUp({ kind: "chat", model });
  await setting.run([...TWO_PLANNERS, "Limit the rate"]);
  await setting.tool("plan_save", { markdown: PLANS.two.replace("sliding", "merged") });
  return { ...setting, type: (line: string) => setting.run(typed(line)) };
}

test("an agent with no choice of its own plans on itself, whatever a shell chose", async () => {
  const { run } = setUp();
  await run(["--planner", "codex", "A task"], { runner: undefined });
  const inClaude = { runner: undefined, session: { id: "s", harness: "claude" } };
  const { text } = await run(["--format", "json", "A task"], inClaude);
  expect(JSON.parse(text).planners).toMatchObject([{ runner: "claude", model: "default" }]);
  expect(existsSync(choicesFile("claude"))).toBe(false);

  await run(["--planner", "pi", "A task"], inClaude);
  const plannersIn = async (host) =>
    JSON.parse((await run(["--format", "json", "A task"], host)).text).planners;
  expect(await plannersIn(inClaude)).toMatchObject([{ runner: "pi" }]);
  expect(await plannersIn({ runner: undefined })).toMatchObject([{ runner: "codex" }]);
});

test("a shell with no choice asks, or says what to give", async () => {
  const { run, ui } = setUp({ screens: true });
  expect(await run(["A task"], { runner: undefined, ui: undefined })).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining("Give --planner"),
  });
  const running = run(["--yes", "A task"], { runner: undefined });
  await ui.waitFor("Settings");
  ui.press("escape");
  expect((await running).text).toBe("Nothing was planned.");
});

test("the settings never fall back on another vendor than the agent's", async () => {
  const { run, ui, host } = setUp({ screens: true });
  const running = run(["A task"], {
    runner: { ...host.runner, models: () => new Promise(() => {}) },
  });
  expect(await ui.waitFor(/codex: .*not installed/i)).toMatch(/A model +none yet/);
  ui.press("enter", "escape");
  expect((await running).text).toBe("Nothing was planned.");
});

test.each([
  ["/plan-mode show M", "merged window"],
  ["/plan Show plan m", "merged window"],
  ["/plan-show M", "merged window"],
  ["/plan show me the plans", "token bucket"],
  ["/plan list", "[A B M, open]"],
])("%s shows what there is", async (line, shown) => {
  const { type, seen } = await planned();
  expect(await type(line)).toMatchObject({ exitCode: 0, text: expect.stringContaining(shown) });
  expect(seen.asked).toHaveLength(2);
});

test("a mistyped command starts no work", async () => {
  const { type, seen } = await planned();
  for (const line of [
    "shwo M",
    "lsit",
    "implemnt M",
    "status",
    "cancel",
    "stop planning",
    "plan-merge",
    "implement M but skip the docs",
    "implement it",
    "implement it now",
    "merge them please",
    "go ahead",
    "ask A why?",
    "merge A and B",
    "list --json is unsorted",
  ]) {
    expect((await type(`/plan ${line}`)).text, line).toContain("looks like a command");
  }
  for (const line of ["Z", "M7 now", "a smaller one", "skip the docs"]) {
    expect(await type(`/plan-implement ${line}`), line).toMatchObject({ exitCode: 2 });
  }
  expect([seen.asked.length, seen.sent]).toEqual([2, []]);
});

test.each([
  "implement a cache",
  "Implement A/B tests",
  "show the plan's price on the bill",
  "list users by name",
  "diff --stat is too slow",
  "task",
])("/plan %s is planned", async (task) => {
  const { run, seen } = setUp();
  await run(typed(`/plan ${task}`));
  expect(seen.asked).toMatchObject([{ prompt: expect.stringContaining(task) }]);
});

test.each([
  ["M but don't touch the docs", /merged window[^]*note.*\n\nbut don't touch the docs\n$/],
  ["plan b, and quickly", /sliding window[^]*\nand quickly\n$/],
  ["A --model two", /token bucket[^]*None.\n$/],
])("/plan-implement %s", async (line, prompt) => {
  const { type, seen } = await planned();
  await type(`/plan-implement ${line}`);
  expect(seen.sent).toMatchObject([{ text: expect.stringMatching(prompt) }]);
});

test("/plan-revise sends a comment with no screen", async () => {
  const revised = `${PLANS.one.replace("token", "leaky")}\n## Replies to comments\n1. Done.`;
  const { type, seen } = await planned((asked) =>
    asked.prompt.includes("Revise") ? revised : planOrAnswer(asked),
  );
  expect(await type("/plan-revise A")).toMatchObject({ exitCode: 2 });
  expect((await type("/plan-revise A Don't use tokens")).text).toMatch(
    /^# Plan A2[^]*Don't use tokens\n\n\*\*A2:\*\* Done.[^]*-Use a token.*\n\+Use a leaky/,
  );
  await type("/plan-revise M Shorter");
  expect(seen.sent).toMatchObject([{ text: expect.stringMatching(/^Revise plan M[^]*Shorter/) }]);
});
