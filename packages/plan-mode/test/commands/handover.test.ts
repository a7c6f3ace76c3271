import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { activePlanFile, readActivePlan } from "../../src/helpers/plans/active-plan.ts";
import { planText, setUp, TWO_PLANNERS } from "../setting.ts";

function loggingHook() {
  const folder = scratchFolder("hook");
  writeFiles(folder, {
    "a hook.cjs": `const fs = require("fs");
      const plan = fs.readFileSync(process.argv[2], "utf8");
      fs.appendFileSync(__dirname + "/log", process.env.PLAN_EVENT + " " + plan);`,
  });
  return {
    hook: `node "${folder}/a hook.cjs"`,
    log: () => readFileSync(join(folder, "log"), "utf8"),
  };
}

test("export writes a whole document, and never overwrites", async () => {
  const { run, repository } = setUp();
  await run([...TWO_PLANNERS, "Limit the ../API's rate"]);
  await run(["ask", "B", "Why?"]);
  repository.write({ "plan-limit-the-api-s-rate.md": "Taken" });

  expect((await run(["export", "B"])).text).toContain("plan-limit-the-api-s-rate-2.md");
  expect(repository.read("plan-limit-the-api-s-rate-2.md")).toMatch(
    /^# Plan: Limit the[^]*sliding window[^]*Asked of B: Why\?\n\ntwo says/,
  );
  const again = await run(["export", "A", "--out", "src/app.ts"]);
  expect(again).toMatchObject({ exitCode: 3, text: expect.stringContaining("already exists") });
  expect(repository.read("src/app.ts")).toBe("export {};\n");
});

test("export writes nothing through a link", { tags: "unix" }, async () => {
  const { run, repository } = setUp();
  await run(["Limit the rate"]);
  symlinkSync("src/app.ts", repository.path("plan-limit-the-rate.md"));
  expect((await run(["export"])).text).toContain("plan-limit-the-rate-2.md");
  expect(repository.read("src/app.ts")).toBe("export {};\n");
});

test("an export that cannot be written says why", async () => {
  const { run } = setUp({ options: { exportFolder: "src/app.ts" } });
  await run(["A task"]);
  expect((await run(["export"])).text).toMatch(/Could not write .*still in its run/);
});

test("hooks get the plan's path, and one that fails loses nothing", async () => {
  const { hook, log } = loggingHook();
  const completionHooks = ["no-such-program", "node --no-such-flag", hook];
  const { run, repository, seen } = setUp({ kind: "chat", options: { completionHooks } });
  await run(["A task"]);

  const exported = await run(["export"]);
  expect(exported.exitCode).toBe(0);
  expect(exported.text).toMatch(
    /no-such-program failed: it is not on PATH[^]*node failed: .*bad option/,
  );
  expect(repository.read("plan-a-task.md")).toContain("token bucket");

  expect((await run(["implement"])).text).toContain("no-such-program failed");
  expect(log()).toMatch(/^export # Plan[^]*\nimplement # Plan/);
  expect(seen.sent).toHaveLength(1);
});

test("a program that a hook leaves open is not waited for", { tags: "unix" }, async () => {
  const folder = scratchFolder("hook");
  writeFiles(folder, { hook: `sleep 600 & echo $! > ${folder}/pid` });
  const { run } = setUp({ options: { completionHooks: [`sh ${folder}/hook`] } });
  await run(["A task"]);

  expect((await run(["export"])).text).toMatch(/^Exported plan A to \S+$/);
  expect(process.kill(Number(readFileSync(join(folder, "pid"), "utf8")))).toBe(true);
});

test("exports at the same time each get a file, and leave no other", async () => {
  const { run, repository } = setUp();
  await run(["A task"]);
  await Promise.all([run(["export"]), run(["export"]), run(["export"])]);
  expect(repository.git("ls-files", "--others").split("\n")).toEqual([
    "plan-a-task-2.md",
    "plan-a-task-3.md",
    "plan-a-task.md",
  ]);
});

test("save stops reading a file that never ends", { tags: "unix" }, async () => {
  const { run } = setUp();
  await run(["A task"]);
  expect((await run(["save", "/dev/zero"])).text).toContain("over 500,000 characters");
});

test.each([
  ["src", "Could not read src"],
  ["nothing.md", "Could not read nothing.md"],
])("save %s is refused", async (file, message) => {
  const { run } = setUp();
  await run(["A task"]);
  expect((await run(["save", file])).text).toContain(message);
});

test("implement asks for the model, the effort and the context", async () => {
  const { run, ui, seen, tryToEdit } = setUp({ kind: "chat", screens: true });
  await run([...TWO_PLANNERS, "--print", "A task"]);

  const backedOut = run(["implement", "B"]);
  await ui.waitFor("Implement plan B with");
  ui.press("escape");
  expect((await backedOut).text).toBe("Nothing was implemented.");
  expect(await tryToEdit()).toHaveProperty("deny");

  const implementing = run(["implement", "B"]);
  for (const label of ["two", "high", "Fresh"]) await ui.choose(label);
  await implementing;
  expect(seen.sent).toEqual([
    {
      to: "a new session",
      text: expect.stringContaining("sliding window"),
      model: { model: "two", effort: "high" },
    },
  ]);
  expect(await tryToEdit()).toBeUndefined();
  expect(seen.openChildren).toBe(0);
});

test("flags answer those questions, and a wrong one changes nothing", async () => {
  const { run, seen } = setUp({ kind: "chat", screens: true });
  await run(["--print", "A task"]);
  expect(await run(["implement", "--model", "nope"])).toMatchObject({ exitCode: 2 });
  await run(["implement", "--model", "two", "--effort", "low"]);
  expect(seen.sent).toMatchObject([{ to: "this session", model: { model: "two", effort: "low" } }]);
});

test("a plan or a planner that the run does not have is a wrong argument", async () => {
  const { run } = setUp({ kind: "chat", screens: true });
  await run(["--print", "A task"]);
  for (const line of ["show B", "export A2", "implement Z", "ask B Why?", "retry B"]) {
    expect(await run(line.split(" ")), line).toMatchObject({ exitCode: 2 });
  }
});

test("in a shell, M is saved from a file and implement prints a prompt", async () => {
  const { run, repository } = setUp();
  await run([...TWO_PLANNERS, "A task"]);
  expect((await run(["implement"])).text).toContain("There are several plans. Name A or B.");
  expect((await run(["merge", "Keep it small"])).text).toMatch(/Keep it small[^]*bucket[^]*window/);

  repository.write({
    "m.md": `\uFEFF${planText("Both.", "`src/app.ts`").replaceAll("\n", "\r\n")}`,
  });
  writeFileSync(repository.path("wide.md"), "\uFEFF## Goal", "utf16le");
  expect((await run(["save", "wide.md"])).text).toContain("saved as UTF-8");
  expect((await run(["save", "m.md"])).text).toBe("Saved plan M.");
  expect((await run(["implement"])).text).toMatch(
    /^Implement plan M: .+\n\nPlanning is over[^]*## Goal\nBoth\./,
  );
  expect(await run(["implement", "--context", "fresh"])).toMatchObject({ exitCode: 2 });
});

test("the plan being implemented is recorded until its run is stopped", async () => {
  const steps = `1. Cover \`src/app.test.ts\`. Don't touch \`src/kept.ts\`; run \`lint **/*.ts\`.
## Risks\nSee \`src/routes.ts\`.`;
  const { run, repository } = setUp({
    model: () => `${planText("Go.", "`src/app.ts`")}## Steps\n${steps}`,
  });
  await run(["A task"]);
  await run(["export"]);
  expect(await readActivePlan(repository.root)).toBeUndefined();

  await run(["implement"]);
  expect(await readActivePlan(repository.root)).toMatchObject({
    files: [{ path: "src/app.ts", change: "edit" }],
    mentioned: ["src/app.test.ts"],
    commit: repository.git("rev-parse", "HEAD"),
  });
  expect((await run(["stop"])).text).toContain("no longer compared");
  expect(await readActivePlan(repository.root)).toBeUndefined();
});

test("a newer release's record of the plan is left alone, and the work starts", async () => {
  const { run, repository } = setUp();
  await run(["A task"]);
  await run(["implement"]);
  writeFileSync(activePlanFile(repository.root), '{"version":2}');
  expect(await run(["implement"])).toMatchObject({
    exitCode: 0,
    notes: [expect.stringContaining("format version 2")],
  });
  expect(readFileSync(activePlanFile(repository.root), "utf8")).toBe('{"version":2}');
});
