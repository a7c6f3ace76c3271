import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { changedPaths, numbered, run, startSession, view } from "../drive.ts";

const CLEAN = { "a.txt": numbered(60), "b.txt": "1\n", "c.txt": "1\n" };
const MINE = { "a.txt": numbered(60, { 2: "mine" }), "c.txt": null, "notes/todo": "mine\n" };

async function afterStash(mine: object = MINE) {
  const repository = createRepository(CLEAN);
  repository.write(mine);
  const session = await startSession(repository);
  await session.prompt();
  repository.git("stash", "--include-untracked");
  await session.stop();
  return { repository, ...session };
}

test("the user's edits that a turn discarded are shown, in later sessions too, until they are marked", async () => {
  const { repository, notes } = await afterStash();
  expect(notes).toEqual(["3 files unreviewed · /diff"]);
  const { turn, host } = await startSession(repository, "second");
  await turn({ "b.txt": "2\n" });
  expect(await changedPaths(repository, [], host)).toEqual([
    "a.txt",
    "b.txt",
    "c.txt",
    "notes/todo",
  ]);
  expect((await run(repository, [], host)).text).toContain("-mine\n+line 2\n");

  await (await view(repository, { host })).close("M", "q");
  expect(await changedPaths(repository, [], host)).toEqual([]);
});

test("rejecting that brings the edit back, and it is as unreviewed as before", async () => {
  const { repository, host } = await afterStash();
  const { ui, close } = await view(repository, { host });
  ui.type("R");
  await ui.waitFor("Rejected");
  await close("Q");
  expect(repository.read("a.txt")).toBe(MINE["a.txt"]);
  expect((await run(repository, [], host)).text).toContain("-line 2\n+mine\n");
});

test("the hunks of it that were never drawn come back", async () => {
  const { repository, host } = await afterStash({ "a.txt": numbered(60, { 2: "top", 50: "end" }) });
  await (await view(repository, { host, height: 12 })).close("q");
  expect((await run(repository, [], host)).text.match(/^-\w+/gm)).toEqual(["-end"]);
});

test("what the agent took back of its own work, or the user of theirs, is no change", async () => {
  const repository = createRepository(CLEAN);
  const { turn, host } = await startSession(repository);
  await turn({ "b.txt": "2\n", scratch: "x\n" });
  repository.write({ "c.txt": "mine\n" });
  await turn({});
  repository.write({ "c.txt": "1\n" });
  await turn({ "b.txt": "1\n", scratch: null });
  expect(await changedPaths(repository, [], host)).toEqual([]);
});

test("nor is what was reviewed in mid-turn, or what a checkout replaced", async () => {
  const repository = createRepository(CLEAN);
  repository.git("switch", "--create", "other");
  repository.commit("Theirs", { "c.txt": "2\n" });
  const { prompt, stop, host } = await startSession(repository);
  await prompt();
  repository.git("switch", "main");
  await stop();
  expect(await changedPaths(repository, [], host)).toEqual([]);

  await prompt();
  repository.write({ "b.txt": "2\n" });
  await (await view(repository, { host })).close("q");
  await stop();
  expect(await changedPaths(repository, [], host)).toEqual([]);
});
