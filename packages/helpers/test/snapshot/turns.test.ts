import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { testHost } from "@pugi/testkit/command";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { execa } from "execa";
import { expect, test } from "vitest";
import { takeCheckpoint } from "../../src/snapshot/checkpoints.ts";
import { recordStart } from "../../src/snapshot/session-start.ts";
import { latestSession, listCheckpoints } from "../../src/snapshot/store/log.ts";
import { withLock } from "../../src/snapshot/store/store.ts";
import { recordingDone, recordPrompt, recordReply } from "../../src/snapshot/turns.ts";
import { filesOf, RESIDENT, storeOf } from "./stores.ts";

const PROMPT = { id: "p1", text: " Add b " };

test("a turn is captured once, and its end again only if it went on", async () => {
  const repository = createRepository({ a: "" });
  const host = testHost({ cwd: repository.root, session: { id: "../s" } });
  await recordStart(host);
  await recordPrompt(PROMPT, host);
  repository.write({ b: "" });
  await recordStart(host);
  await recordPrompt(PROMPT, host);
  await recordReply(PROMPT, host, "rewind");
  await recordReply(PROMPT, host, "rewind");
  repository.write({ c: "" });
  await recordReply(PROMPT, host, "rewind");

  const store = await storeOf(repository);
  const taken = await listCheckpoints(store, "../s");
  expect(taken.map(({ moment, tree }) => `${moment} ${filesOf(store, tree).join()}`)).toEqual([
    "start a",
    "before a",
    "after a,b",
    "after a,b,c",
  ]);
  expect(taken[1]?.label).toBe("Add b");
  await takeCheckpoint(store, { moment: "manual" });
  expect(await latestSession(store)).toBe("../s");
});

test("two plugins share one scan at each end of a turn, in either order", async () => {
  const repository = createRepository({ a: "" });
  const store = await storeOf(repository);
  const end = async (plugin) => {
    return filesOf(
      store,
      (await takeCheckpoint(store, { moment: "after", session: "s", promptId: "p" }, plugin)).tree,
    ).join();
  };
  expect(await end("rewind")).toBe("a");
  repository.write({ b: "" });
  expect(await end("diff-review"), "the second plugin does not scan").toBe("a");
  expect(await end("diff-review"), "the turn went on").toBe("a,b");
  repository.write({ c: "" });
  expect(await end("rewind")).toBe("a,b");
});

test.each([
  ["build/inner", /do not cover .*inner \(ignored\)/],
  ["tmp", /do not cover .*tmp \(ignored\)/],
  [".git", /do not cover .* \(git's own files\)/],
  ["src", undefined],
  ["empty", undefined],
])(
  "a session that starts in %s is told at once if that is not covered",
  async (folder, warning) => {
    const repository = createRepository({ ".gitignore": "build/\ntmp/*\n*.log", "src/a": "" });
    repository.write({ "build/inner/a": "", "tmp/a": "", "src/a.log": "" });
    mkdirSync(repository.path("empty"));
    const notes: string[] = [];
    await recordStart(
      testHost({
        cwd: repository.path(folder),
        session: { id: "s" },
        note: (text) => notes.push(text),
      }),
    );
    expect(notes).toEqual(warning ? [expect.stringMatching(warning)] : []);
  },
);

test.each([
  ["git cannot open it", ""],
  ["ignored", "broken"],
])("a nested repository that is left out (%s) is told of at the start", async (why, rules) => {
  const repository = createRepository({ a: "" });
  repository.write({ "broken/.git": "gitdir: nowhere", "broken/a": "", ".gitignore": rules });
  const notes: string[] = [];
  await recordStart(
    testHost({ cwd: repository.root, session: { id: "s" }, note: (text) => notes.push(text) }),
  );
  expect(notes).toEqual([expect.stringContaining(`leave out the repository broken (${why}`)]);
});

test("in a host that lives on, the prompt does not wait for the sweep, and a tool does", async () => {
  const repository = createRepository({ a: "" });
  const store = await storeOf(repository);
  const host = testHost({ cwd: repository.root, session: { id: "s" }, resident: RESIDENT });
  await withLock(store, async () => {
    await recordPrompt(PROMPT, host);
    const told = new Promise((progress) => void recordingDone({ progress }));
    expect(await told).toBe("Taking a checkpoint");
    expect(await listCheckpoints(store)).toEqual([]);
  });
  await recordingDone();
  expect(await listCheckpoints(store)).toHaveLength(1);
});

test("a failure is told once, and the turn goes on", async () => {
  const repository = createRepository({ a: "" });
  repository.write({ ".git/index": "damaged" });
  const notes: string[] = [];
  const host = testHost({
    cwd: repository.root,
    session: { id: "s" },
    note: (text) => notes.push(text),
  });
  await recordPrompt(PROMPT, host);
  await recordReply(PROMPT, host, "rewind");
  expect(notes).toEqual([expect.stringMatching(/^No checkpoint was taken.*index/)]);
});

test("a refused folder is told of only when the session starts", async () => {
  const notes: string[] = [];
  const host = testHost({ cwd: homedir(), session: { id: "s" }, note: (text) => notes.push(text) });
  await recordPrompt(PROMPT, host);
  expect(notes).toEqual([]);
  await recordStart(host);
  expect(notes).toEqual([expect.stringContaining("home folder")]);
});

test("processes that work at once share a turn, and each sees its own latest write", async () => {
  const repository = createRepository({ a: "" });
  const source = new URL("../../src/snapshot", import.meta.url).href;
  const script = `
    import { writeFileSync } from "node:fs";
    import { takeCheckpoint } from "${source}/checkpoints.ts";
    import { openStore } from "${source}/store/store.ts";
    const [, name] = process.argv;
    const store = await openStore({ cwd: "." });
    for (let turn = 0; turn < 8; turn++) {
      await takeCheckpoint(store, { moment: "before", session: "shared", promptId: String(turn) });
      writeFileSync(name + turn, "");
      await takeCheckpoint(store, { moment: "manual", session: name, label: name + turn });
    }`;
  await Promise.all(
    ["x", "y"].map((name) =>
      execa(process.execPath, ["-e", script, name], { cwd: repository.root }),
    ),
  );

  const store = await storeOf(repository);
  expect(await listCheckpoints(store, "shared")).toHaveLength(8);
  const own = (await listCheckpoints(store)).filter(({ label }) => label);
  expect(own).toHaveLength(16);
  for (const { tree, label } of own) expect(filesOf(store, tree)).toContain(label);
});

test("the claim of a dead process is cleared, and that of a living one is named", async () => {
  const store = await storeOf(createRepository(), { lockDeadlineMs: 0 });
  const dead = spawnSync(process.execPath, ["--version"]).pid;
  writeFiles(store.root, {
    [`locks/${dead}_${Date.now()}_x`]: "",
    [`locks/${process.pid}_1_before-boot`]: "",
  });
  await withLock(store, async () => {
    expect(readdirSync(join(store.root, "locks"))).toHaveLength(1);
    await expect(withLock(store, async () => {})).rejects.toThrow(
      `Process ${process.pid} is keeping`,
    );
  });
});

test("the claim of an earlier holder of a process id is cleared", { tags: "linux" }, async () => {
  const store = await storeOf(createRepository(), { lockDeadlineMs: 0 });
  writeFiles(store.root, { [`locks/${process.pid}_${Date.now()}_0_earlier`]: "" });
  await withLock(store, async () => {
    expect(readdirSync(join(store.root, "locks"))).toHaveLength(1);
  });
});
