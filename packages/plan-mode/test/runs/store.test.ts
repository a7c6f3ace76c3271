import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { rememberedPlanners } from "../../src/planners/choices.ts";
import { attachmentOf } from "../../src/runs/attachment.ts";
import { choicesFile, runsFolder, sessionFile } from "../../src/runs/paths.ts";
import { readRun, runIds } from "../../src/runs/store.ts";
import { planOrAnswer, setUp, TWO_PLANNERS } from "../setting.ts";

const fixture = (name: string) => join(import.meta.dirname, "..", "fixtures", name);

async function savedRun() {
  const setting = setUp();
  const { root } = setting.repository;
  await setting.run([...TWO_PLANNERS, "First task"]);
  const [id] = await runIds(root);
  const write = (total: number) =>
    execaNode(join(import.meta.dirname, "writer.ts"), [root, id, String(total)], { reject: false });
  return { ...setting, root, id, write, path: join(runsFolder(root), `${id}.jsonl`) };
}

test("the first version of each stored format opens", async () => {
  const { run, repository, host } = setUp({ kind: "chat" });
  cpSync(
    fixture("run-v1.jsonl"),
    join(runsFolder(repository.root), "20270101-000000000-abcd.jsonl"),
  );
  cpSync(fixture("session-v1.json"), sessionFile(host.session?.id ?? ""));
  cpSync(fixture("choices-v1.json"), choicesFile("demo"));

  expect((await run(["show"])).text).toMatch(/1m 0s[^]*bucket[^]*simpler[^]*Merged[^]*It is down/);
  expect((await run(["list"])).text).toBe("20270101-000000000-abcd  [A M, open]  Limit the rate");
  expect(await attachmentOf(host)).toMatchObject({ runId: "20270101-000000000-abcd" });
  expect(await rememberedPlanners(host)).toEqual([
    { runner: "demo", model: "two", effort: "high" },
  ]);
});

test("runs are private", { tags: "unix" }, async () => {
  expect(statSync((await savedRun()).path).mode & 0o777).toBe(0o600);
});

test("runs are found from a subfolder by the end of their id", async () => {
  const { run, id } = await savedRun();
  await run(["Second task"]);
  expect((await run([])).text).toContain("Second task");
  expect((await run(["--cwd", "src", "--run", id.slice(-8)])).text).toContain("First task");
  expect((await run(["--run", "../x"])).text).toContain('There is no run "../x".');
});

test("a torn last line is reported, and costs nothing else", async () => {
  const { run, path } = await savedRun();
  appendFileSync(path, '{"version":1,"type":"plan","mark');
  await run(["ask", "A", "Why?"]);
  const { text, notes } = await run(["show"]);
  expect(text).toMatch(/bucket[^]*simpler[^]*window/);
  expect(notes).toEqual([`Skipped 1 cut or damaged line of ${path}.`]);
});

test.each([
  ["noise", () => "\0\x01noise", "damaged"],
  ["emptied", () => "", "damaged"],
  ["a wrong field", (text: string) => text.replace('"author":"A"', '"author":7'), "damaged"],
  ["a newer format", (text: string) => text.replace('"version":2', '"version":3'), "version 3"],
])(
  "a run file with %s is named, left alone, and hides no other run",
  async (_name, damage, cause) => {
    const { run, path } = await savedRun();
    const damaged = damage(readFileSync(path, "utf8"));
    writeFileSync(path, damaged);

    const { text, exitCode } = await run(["ask", "A", "Why?"]);
    expect(exitCode).toBe(3);
    expect(text).toContain(path);
    expect(text).toContain(cause);
    await run(["Second task"]);
    expect(await run(["list"])).toMatchObject({
      text: expect.stringContaining("Second task"),
      notes: [expect.stringContaining(path)],
    });
    expect(readFileSync(path, "utf8")).toBe(damaged);
  },
);

test("remembered planners that cannot be read cost only the memory", async () => {
  const { run } = await savedRun();
  writeFileSync(choicesFile("demo"), '{"version":2}');
  expect(await run(["A task"])).toMatchObject({
    exitCode: 0,
    notes: [expect.stringContaining("version 2")],
  });
  expect(readFileSync(choicesFile("demo"), "utf8")).toBe('{"version":2}');
});

test("a plan that cannot be saved is still shown", async () => {
  const { run, repository } = setUp({
    async model(asked) {
      const [id] = await runIds(repository.root);
      const path = join(runsFolder(repository.root), `${id}.jsonl`);
      rmSync(path);
      mkdirSync(path);
      return planOrAnswer(asked);
    },
  });
  expect(await run(["A task"])).toMatchObject({
    text: expect.stringContaining("token bucket"),
    notes: [expect.stringMatching(/not fully saved. Could not/)],
  });
});

test("two processes that write at once lose nothing", async () => {
  const { root, id, write } = await savedRun();
  await Promise.all([write(40), write(40)]);
  const plans = (await readRun(root, id))?.plans.M ?? [];
  expect(new Set(plans.map(({ markdown }) => markdown)).size).toBe(80);
});

test("a process that is killed while it writes loses nothing that it acknowledged", async () => {
  const { root, id, write } = await savedRun();
  const writer = write(2000);
  await once(writer.stdout, "data");
  writer.kill("SIGKILL");
  const acknowledged = (await writer).stdout.split("\n").length;

  await write(1);
  const run = await readRun(root, id);
  expect(run?.plans.M.length).toBeGreaterThan(acknowledged);
  expect(run?.plans.A).toHaveLength(1);
});
