import { appendFileSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createRepository, TestRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { DAY_MS } from "@pugi/toolkit/storage/age";
import { expect, test, vi } from "vitest";
import { capture } from "../../src/helpers/snapshot/capture.ts";
import { takeCheckpoint } from "../../src/helpers/snapshot/checkpoints.ts";
import { pin } from "../../src/helpers/snapshot/store/pins.ts";
import { openStore } from "../../src/helpers/snapshot/store/store.ts";
import { changedPaths, numbered, report, run, startSession, view } from "../drive.ts";

test("what is unreviewed outlives its session, even once the agent has committed it", async () => {
  const repository = createRepository({ "a.txt": "1\n", "b.txt": "1\n" });
  const first = await startSession(repository, "first");
  await first.turn({ "a.txt": "2\n", "b.txt": "2\n" });
  await (await view(repository, { host: first.host })).close("m", "q");
  repository.commit("The agent's");

  const second = await startSession(repository, "second");
  expect(await changedPaths(repository, [], second.host)).toEqual(["a.txt"]);
  expect(await changedPaths(repository)).toEqual(["a.txt"]);
  await (await view(repository)).close("q");
  expect(await changedPaths(repository, [], first.host)).toEqual([]);
});

test("comments and what is unreviewed follow a project that is renamed", async () => {
  const old = createRepository({ "a.txt": "1\n" });
  await (await startSession(old, "first")).turn({ "a.txt": "2\n" });
  old.commit("The agent's");
  await startSession(old, "second");
  await run(old, ["comment", "a.txt:1", "Why?"]);

  const moved = new TestRepository(join(scratchFolder("moved"), "renamed"));
  renameSync(old.root, moved.root);
  expect(await report(moved)).toMatchObject({
    files: [{ path: "a.txt" }],
    comments: [{ text: "Why?" }],
  });
});

test("the marks of a shell hold in the first session", async () => {
  const repository = createRepository({ "a.txt": "1\n", "b.txt": "1\n" }).clone(
    "--config",
    "core.autocrlf=true",
  );
  repository.write({ "a.txt": "1\r\n2\r\n", "b.txt": "1\r\n2\r\n" });
  await (await view(repository)).close("m", "q");
  const { host } = await startSession(repository);
  expect((await report(repository, [], host)).files).toMatchObject([
    { path: "a.txt", added: 1, removed: 0 },
  ]);
});

test("the marks that format 1 kept for a session still hold", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  const store = await openStore({ cwd: repository.root });
  await takeCheckpoint(store, { moment: "start", session: "old" });
  repository.write({ "a.txt": "reviewed\n" });
  const { tree } = await capture(store);
  await pin(store, "diff-review/old", { tree }, Date.now() + 29 * DAY_MS);
  repository.commit("Work", { "b.txt": "not reviewed\n" });

  const { host } = await startSession(repository, "new");
  expect(await changedPaths(repository, [], host)).toEqual(["b.txt"]);
});

test("viewing a session does not mark what an earlier one did to the same file", async () => {
  const repository = createRepository({ "a.txt": numbered(30) });
  await (await startSession(repository, "first")).turn({ "a.txt": numbered(30, { 1: "unseen" }) });
  const { turn, host } = await startSession(repository, "second");
  await turn({ "a.txt": numbered(30, { 1: "unseen", 30: "seen" }) });
  await (await view(repository, { words: ["session"], host })).close("q");
  expect((await run(repository, [], host)).text).toContain("+unseen");
});

test("a folder of several repositories is reviewed as one", async () => {
  const root = scratchFolder("several");
  for (const name of ["api", "web"]) {
    mkdirSync(`${root}/${name}`);
    const nested = new TestRepository(`${root}/${name}`);
    nested.git("init", "--quiet");
    nested.commit("Start", { "src/a.js": "works()\n" });
  }
  const folder = { root, write: (files) => writeFiles(root, files) };
  const { turn, host } = await startSession(folder);
  await turn({ "api/src/a.js": "broken(\n" });
  expect(await changedPaths(folder, [], host)).toEqual(["api/src/a.js"]);
  await (await view(folder, { host })).close("j", "R", "q");
  expect(new TestRepository(`${root}/api`).read("src/a.js")).toBe("works()\n");
});

test("files that checkpoints leave out are named until that was seen, and never drawn", async () => {
  const repository = createRepository({ ".gitignore": ".env\n*.db\n" });
  repository.write({ ".env": "KEY=old\n", "dev.db": "rows", ".git/info/exclude": "" });
  const session = await startSession(repository);
  await session.prompt();
  rmSync(repository.path("dev.db"));
  appendFileSync(repository.path(".git/info/exclude"), "hidden.js\n");
  repository.write({ ".env": "KEY=secret\n", "hidden.js": "secret()\n" });
  repository.write({
    ".pugi/quad-review-log/.gitignore": "*\n",
    ".pugi/quad-review-log/1.run.json": "{}",
  });
  await session.stop();

  for (const words of [["turn"], []]) {
    const printed = await run(repository, words, session.host);
    expect(printed.notes).toEqual([
      ".env: changed; ignored, not compared.",
      "dev.db: gone; ignored, not compared.",
      "hidden.js: new; ignored, not compared.",
    ]);
  }
  const { ui, close } = await view(repository, { host: session.host });
  expect(ui.text()).toMatch(/hidden\.js +new; ignored/);
  expect(ui.text()).not.toMatch(/secret|KEY|No changes/);
  ui.press("tab");
  await ui.waitFor(/hidden\.js +not shown/);
  await close("q");
  expect((await report(repository, [], session.host)).notCompared).toEqual([]);
});

test("a file that the agent stops ignoring is not shown until that is asked for", async () => {
  const repository = createRepository({ ".gitignore": ".env\n" });
  const { turn, host } = await startSession(repository);
  await turn({ ".env": "KEY=secret\n" });
  await turn({ ".gitignore": "dist\n" });
  for (const words of [[], ["turn"], ["turn", "2"], ["session"]]) {
    const { text, notes } = await run(repository, words, host);
    expect(text).not.toContain("secret");
    expect(notes).toEqual([".env: no longer ignored, not shown."]);
  }
  await (await view(repository, { host })).close("q");
  const { ui, close } = await view(repository, { host });
  expect(ui.text()).not.toContain("KEY");
  ui.press("enter");
  await ui.waitFor("+ KEY=secret");
  await close("q");
  expect(await report(repository, [], host)).toMatchObject({ files: [], notCompared: [] });
});

test("nor when a later turn edits or deletes it, in this session or the next", async () => {
  const repository = createRepository({ ".gitignore": "*.env\n" });
  const first = await startSession(repository, "first");
  await first.turn({ "a.env": "secret\n", "b.env": "secret\n" });
  await first.turn({ ".gitignore": "dist\n" });
  await first.turn({ "a.env": "secret\nmore\n", "b.env": null });
  const inTurn = await run(repository, ["turn"], first.host);
  expect([inTurn.text, inTurn.notes.length]).toEqual(["", 2]);

  const second = await startSession(repository, "second");
  const { text, notes } = await run(repository, [], second.host);
  expect(text).not.toContain("secret");
  expect(notes).toEqual(["a.env: no longer ignored, not shown."]);
});

test("git's own scopes do not show a file that was ignored at HEAD either", async () => {
  const repository = createRepository({
    ".gitignore": ".env\n",
    "api/.gitignore": "keys/\n",
    "demo/.gitignore": "!.env\n",
  });
  repository.write({ ".env": "KEY=secret\n", "api/keys/a": "secret\n", "demo/.env": "sample\n" });
  repository.write({ ".gitignore": "dist\n", "api/.gitignore": null });
  await (await view(repository)).close("M", "q");
  for (const words of [[], ["uncommitted"], ["staged"], ["branch", "HEAD"]]) {
    const { text, notes } = await run(repository, words);
    expect(text).not.toContain("secret");
    expect(notes.join()).toMatch(/\.env: no longer ignored[^]*api\/keys\/a: no longer ignored/);
  }
  expect(await changedPaths(repository, ["uncommitted"])).toContain("demo/.env");
  const { ui, close } = await view(repository, { words: [".env"] });
  expect(ui.text()).not.toContain("KEY");
  ui.press("enter");
  await ui.waitFor("+ KEY=secret");
  await close("Q");
});

test("what is too large to show stays unreviewed until it is marked on purpose", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  const { turn, host } = await startSession(repository);
  const many = Array.from({ length: 1100 }, (_, index) => [`cache/${index}`, ""]);
  await turn({ ...Object.fromEntries(many), "long.txt": "x\n".repeat(100_001) });
  await (await view(repository, { host })).close("q");
  expect(await changedPaths(repository, [], host)).toHaveLength(1101);
  await (await view(repository, { host })).close("m", "q");
  expect(await changedPaths(repository, [], host)).toHaveLength(1100);
  await (await view(repository, { host })).close("m", "q");
  expect(await changedPaths(repository, [], host)).toEqual([]);
});

test("the line counts a renamed file once", async () => {
  const repository = createRepository({ "a.txt": "one\ntwo\nthree\n", "b.txt": "1\n" });
  const { turn, notes } = await startSession(repository);
  await turn({ "a.txt": null, "c.txt": "one\ntwo\nthree\nfour\n", "b.txt": null });
  expect(notes).toEqual(["2 files unreviewed · /diff"]);
});

test("a turn that changed files leaves one line, and an option turns it off", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  const { turn, notes } = await startSession(repository);
  await turn({ "a.txt": "2\n", "b.txt": "2\n" });
  await turn({});
  expect(notes).toEqual(["2 files unreviewed · /diff"]);
  await turn({ ".pugi/diff-review.json": '{"statusLine": false}' });
  expect(notes).toHaveLength(1);
});

test("a host that keeps the line on screen has it after a restart, until the review", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  await (await startSession(repository, "first")).turn({ "a.txt": "2\n" });
  const { statuses, host } = await startSession(repository, "second", { isResident: true });
  await vi.waitFor(() => expect(statuses).toEqual(["1 file unreviewed · /diff"]), 20_000);
  await (await view(repository, { host })).close("q");
  expect(statuses).toEqual(["1 file unreviewed · /diff", undefined]);
});
