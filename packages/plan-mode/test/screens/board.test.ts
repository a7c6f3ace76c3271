import { waitUntil } from "@pugi/testkit/wait";
import { UserError } from "@pugi/toolkit/errors";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { endless, type Model, planOrAnswer, planText, setUp, TWO_PLANNERS } from "../setting.ts";

const busy: Model = (asked) => {
  asked.onEvent?.({ type: "tool", name: "shell", summary: "git log -5" });
  asked.onEvent?.({ type: "text", delta: "So far 日本語\t\x1b[2J" });
  asked.onEvent?.({ type: "usage", usage: { inputTokens: 4100, outputTokens: 9, costUsd: 0.01 } });
  return endless(asked);
};

function open(model: Model = planOrAnswer, kind: "chat" | "shell" = "chat") {
  const setting = setUp({ kind, screens: true, model });
  return { ...setting, running: setting.run([...TWO_PLANNERS, "Limit the rate"]) };
}

test("shows each planner's activity, time, tokens and cost", async () => {
  const { ui, running } = open(busy);
  const screen = await ui.waitFor(/git log -5 +│ · shell git log -5/);
  expect(screen).toMatch(/A {2}demo:one +planning │ B {2}demo:two +planning/);
  expect(screen).toMatch(/\d+s · 4,100 in · 9 out · \$0.010/);
  ui.press("ctrl+c");
  await running;
});

test("hidden planners keep running, post their plans, and can be reopened", async () => {
  const gate = Promise.withResolvers<void>();
  const { ui, run, running, seen } = open((asked) => gate.promise.then(() => planOrAnswer(asked)));
  await ui.waitFor("Thinking");
  ui.press("escape");
  await ui.choose("Back");
  ui.press("escape");
  await ui.choose("Hide");
  await running;
  expect(seen.status).toBe("Plan: A planning, B planning · edits held · /plan opens");
  expect((await run(["Another task"])).text).toContain("Planners are still working");

  gate.resolve();
  await waitUntil(
    () => seen.posts.length === 2,
    () => "both plans",
  );
  expect(seen.posts[1]).toContain("- Both: `src/app.ts`");
  const reopened = run([]);
  expect(await ui.waitFor(/token bucket.*│.*sliding window/)).toMatch(/Only B +1 +src\/routes.ts/);
  ui.press("ctrl+c");
  await reopened;
  expect(seen.posts).toHaveLength(2);
});

test("Stop planning ends the planners and the hold", async () => {
  const { ui, running, seen, tryToEdit } = open(busy);
  await ui.waitFor(/git log.*git log/);
  ui.press("escape");
  await ui.choose("Stop planning");
  expect((await running).text).toContain("Planning stopped");
  expect(seen).toMatchObject({ openChildren: 0, status: undefined, posts: [] });
  expect(await tryToEdit()).toBeUndefined();
});

test("the host closing ends hidden planners", async () => {
  const { ui, running, seen, host } = open(busy);
  await ui.waitFor(/git log.*git log/);
  ui.press("escape", "enter");
  await running;
  await plugin.hooks?.shutdown?.(host);
  expect(seen).toMatchObject({ openChildren: 0, posts: [] });
});

test("in a shell, Hide waits and prints the plans", async () => {
  const gate = Promise.withResolvers<void>();
  const { ui, running } = open((asked) => gate.promise.then(() => planOrAnswer(asked)), "shell");
  await ui.waitFor("Thinking");
  ui.press("escape", "enter");
  gate.resolve();
  expect((await running).text).toMatch(/# Plan A[^]*# Plan B/);
});

test("retry, a question and an export, each by its key", async () => {
  let failures = 1;
  const { ui, running, repository } = open((asked) => {
    if (asked.setup.model === "two" && failures-- > 0) throw new UserError("It is down.", "");
    return planOrAnswer(asked);
  });
  await ui.waitFor(/ready.*failed[^]*It is down/);
  ui.press("r");
  await ui.choose("Retry B");
  await ui.waitFor(/ready.*ready/);

  ui.press("a");
  await ui.choose("Ask B");
  ui.type("Why quit?");
  ui.press("enter");
  await ui.waitFor("two says");

  ui.press("tab", "tab", "e", "enter");
  await ui.waitFor("Exported plan B");
  expect(repository.read("plan-limit-the-rate.md")).toContain("sliding window");
  ui.press("escape");
  await running;
});

test("plan M is asked of the agent, and an earlier version can be implemented", async () => {
  const { ui, run, running, seen, tool } = open();
  await ui.waitFor(/ready.*ready/);
  ui.press("enter");
  await ui.choose("Write plan M");
  await running;
  await tool("plan_save", { markdown: planText("First try.", "`src/app.ts` (delete)") });
  await tool("plan_save", { markdown: planText("Second try.", "`src/app.ts` (delete)") });

  const reopened = run([]);
  await ui.waitFor(/version 2 of 2[^]*Second try/);
  ui.press("tab");
  expect(ui.text()).toMatch(/edit +edit +delete +src\/app.ts\n +new +· +· +src\/bucket.ts/);
  ui.press("shift+tab", "[", "i", "enter");
  await ui.waitFor("Implement plan M1 with");
  for (const label of ["one", "Keep"]) await ui.choose(label);
  await reopened;
  expect(seen.sent[1]).toMatchObject({ text: expect.stringContaining("First try") });
});

test("another run can be opened from the board", async () => {
  const { ui, run } = setUp({ screens: true });
  await run(["--print", "Older task"]);
  await run(["--print", "Newer task"]);
  const running = run([]);
  await ui.waitFor("Newer task");
  ui.press("o");
  await ui.choose("Older task");
  await ui.waitFor("Plan  Older task");
  ui.press("q");
  expect((await running).text).toContain("Older task");
});

test("every view fits every size, and a long plan scrolls to its end", async () => {
  const long = planText(
    `${"日本語 `code` **bold** ".repeat(300)}\n${"x".repeat(5000)}`,
    "`a\x1b.ts`",
  );
  const { ui, running } = open((asked) => (asked.setup.model === "one" ? long : busy(asked)));
  await ui.waitFor(/ready.*planning/);
  for (const width of [1, 2, 7, 22, 62, 63, 200]) {
    for (const height of [1, 5, 9, 50]) {
      ui.resize(width, height);
      ui.press("tab", "pageDown", "tab", "a", "escape", "tab", "enter", "escape");
    }
  }
  ui.press("G");
  expect(ui.text()).toContain("Open questions");
  ui.press("ctrl+c");
  await running;
});
