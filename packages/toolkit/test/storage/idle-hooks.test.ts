import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { pugiHome } from "../../src/storage/home.ts";
import { hasRun, recordRun, updateIdle, wakeHooks } from "../../src/storage/idle-hooks.ts";

const hook = { plugin: "sample", session: "s-1", hook: "beforeTool" } as const;
const isMarked = () => existsSync(pugiHome("hooks/v1/sample/s-1.beforeTool.idle"));

test("a hook is idle until it is woken, or finds work", async () => {
  await updateIdle(hook, () => true);
  await wakeHooks("another");
  expect(isMarked()).toBe(true);
  await wakeHooks("sample");
  expect(isMarked()).toBe(false);

  await updateIdle(hook, () => true);
  await updateIdle(hook, () => false);
  expect(isMarked()).toBe(false);
});

test("work that comes between the check and the mark is not slept through", async () => {
  const answers = [true, false];
  await updateIdle(hook, () => answers.shift());
  expect(isMarked()).toBe(false);
});

test("a run counts only for its own prompt and session", async () => {
  await recordRun(hook, "p1");
  expect(await hasRun(hook, "p1")).toBe(true);
  expect(await hasRun(hook, "p2")).toBe(false);
  expect(await hasRun({ ...hook, session: "s-2" }, "p1")).toBe(false);
});
