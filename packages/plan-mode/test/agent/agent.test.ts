import { existsSync, writeFileSync } from "node:fs";
import { slashWords } from "@pugi/host/command/slash";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { sessionFile } from "../../src/runs/paths.ts";
import { planText, setUp, TWO_PLANNERS } from "../setting.ts";

test("M reads the plans, questions a planner in its context, and saves versions", async () => {
  const { run, tool, seen } = setUp({ kind: "chat" });
  const { handOff } = await run([...TWO_PLANNERS, "Limit the rate"]);
  await run(["merge"]);
  expect(seen.sent).toMatchObject([{ text: handOff?.prompt }]);

  expect(await tool("plan_read", {})).toMatch(/Limit the rate[^]*bucket[^]*window/);
  expect(await tool("plan_ask", { planner: "B", question: "Why?" })).toContain("two says");
  expect(seen.asked[2]).toMatchObject({ earlier: ["Plan this task:\n\nLimit the rate"] });
  expect(seen.asked[2].prompt).not.toContain("Earlier you planned");

  expect(await tool("plan_save", { markdown: planText("First.", "`src/nope.ts`") })).toBe(
    "Saved plan M.\n`src/nope.ts` does not exist.",
  );
  expect(await tool("plan_save", { markdown: planText("Second.") })).toBe("Saved plan M2.");
  expect(await tool("plan_read", { plan: "M1" })).toContain("First.");
  expect(await tool("plan_read", { plan: "M" })).toContain("Second.");
  expect(seen.posts.at(-1)).toContain("# Plan M2");
});

test.each([
  ["plan_ask", { planner: "M", question: "Why?" }, "planner"],
  ["plan_ask", { planner: "B", question: "Why?" }, "no planner B"],
  ["plan_save", { markdown: " " }, "empty"],
  ["plan_save", { markdown: "x".repeat(500_001) }, "over 500,000"],
  ["plan_read", { plan: "M7" }, "no plan M7"],
])("%s refuses bad input %#", async (name, input, message) => {
  const { run, tool } = setUp({ kind: "chat" });
  await run(["A task"]);
  await expect(tool(name, input)).rejects.toThrow(message);
});

test.each(["implement", "export", "stop"])("edits are held until %s", async (command) => {
  const { run, tryToEdit, host, seen } = setUp({ kind: "chat" });
  const prompt = () => plugin.hooks?.beforePrompt?.({ id: "1", text: "Go" }, host);
  expect(await tryToEdit()).toBeUndefined();

  await run(["A task"]);
  expect(await tryToEdit()).toEqual({ deny: expect.stringContaining("/plan-stop") });
  expect(await prompt()).toEqual({ context: expect.stringContaining("change no file") });
  expect(seen.status).toContain("edits held");
  const reading = { name: "read", input: {}, editsFiles: false };
  expect(await plugin.hooks?.beforeTool?.(reading, host)).toBeUndefined();

  await run([command]);
  expect([await tryToEdit(), await prompt(), seen.status]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("where each hook is a process, it is idle only while no edit is held", async () => {
  const { run, host } = setUp({ kind: "chat" });
  const passing = { resident: undefined };
  const prompt = () => plugin.hooks?.beforePrompt?.({ id: "1", text: "" }, { ...host, ...passing });
  const isIdle = () =>
    existsSync(pugiHome(`hooks/v1/plan-mode/${host.session?.id}.beforeTool.idle`));

  for (const words of [["A task"], ["merge"]]) {
    await prompt();
    expect(isIdle()).toBe(true);
    await run(words, passing);
    await prompt();
    expect(isIdle()).toBe(false);
    await run(["implement"], passing);
  }
  await prompt();
  await run(["merge"], { ...passing, session: undefined, agent: undefined });
  expect(isIdle(), "a shell has reopened the run").toBe(false);
});

test("the hold survives a restart, and a shell can lift it", async () => {
  const { run, tryToEdit, host, seen } = setUp({ kind: "chat" });
  await run(["A task"]);
  await plugin.hooks?.shutdown?.(host);
  seen.status = undefined;
  await plugin.hooks?.sessionStart?.(host);
  expect([await tryToEdit(), seen.status]).toEqual([
    { deny: expect.any(String) },
    expect.stringContaining("held"),
  ]);

  await run(["stop"], { session: undefined, resident: undefined });
  expect(await tryToEdit()).toBeUndefined();
});

test("nothing is held in another session, or when no plan came", async () => {
  const other = setUp({ kind: "chat" });
  await other.run(["A task"], { session: { id: "another" }, resident: undefined });
  expect(await other.tryToEdit()).toBeUndefined();

  const failing = setUp({ kind: "chat", model: () => Promise.reject(new Error("Down.")) });
  await failing.run(["A task"]);
  expect(await failing.tryToEdit()).toBeUndefined();
});

test("stop clears a damaged session file", async () => {
  const { run, tryToEdit, host } = setUp({ kind: "chat" });
  await run(["A task"]);
  writeFileSync(sessionFile(host.session?.id ?? ""), "{");
  await expect(tryToEdit()).rejects.toThrow("is damaged");
  await run(["stop"]);
  expect(await tryToEdit()).toBeUndefined();
});

test.each(["check the user's login", "export users as CSV", "stop the leak"])(
  "/plan %s is a task",
  (task) => {
    expect(slashWords(plugin, plugin.slashCommands[0], task)).toEqual(["run", "--", task]);
  },
);
