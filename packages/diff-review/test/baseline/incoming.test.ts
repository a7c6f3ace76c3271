import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { changedPaths, numbered, report, run, startSession, view } from "../drive.ts";

async function cloneInSession(...flags) {
  const origin = createRepository({ "shared.txt": numbered(30), "other.txt": "1\n" });
  const clone = origin.clone(...flags);
  const session = await startSession(clone);
  async function changedLines(...words) {
    const { exitCode, text } = await run(clone, words, session.host);
    expect(exitCode, text).toBe(0);
    return text.replaceAll("\r", "").match(/^[-+](?![-+]).*/gm) ?? [];
  }
  return { origin, clone, session, changedLines };
}

test("what came with a checkout is one entry, which opens, and goes once it was seen", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  repository.git("switch", "--quiet", "--create", "other");
  repository.commit("Theirs", { "b.txt": "theirs\n", "c.txt": "theirs\n" });
  repository.git("switch", "--quiet", "main");
  const { turn, host } = await startSession(repository);
  await turn({ "a.txt": "mine\n" });
  repository.git("switch", "--quiet", "other");
  for (const scope of ["unreviewed", "session", "turn"]) {
    expect(await report(repository, [scope], host)).toMatchObject({
      files: [{ path: "a.txt" }],
      notCompared: [{ reason: "2 files set apart: checkout from main to other" }],
    });
  }

  const { ui, close } = await view(repository, { host });
  expect(ui.text()).not.toContain("theirs");
  ui.press("enter");
  await ui.waitFor(/b\.txt[^]*\+ theirs[^]*c\.txt/);
  await close("Q");
  await (await view(repository, { host })).close("q");
  expect(await report(repository, [], host)).toMatchObject({ files: [], notCompared: [] });
});

test.each([
  ["a fast-forward under uncommitted work", false, ["pull", "--autostash", "--ff-only"]],
  ["a merge", true, ["pull", "--no-rebase", "--no-edit"]],
  ["a rebase", true, ["pull", "--rebase"]],
  ["a fetch and a merge", true, ["merge", "--no-edit", "origin/main"]],
  ["a fetch and a rebase", true, ["rebase", "origin/main"]],
])(
  "after %s, a file that both sides changed shows only the work done here",
  async (_, commits, command) => {
    const { origin, clone, session, changedLines } = await cloneInSession(
      "--config",
      "core.autocrlf=true",
    );
    await session.turn({ "shared.txt": numbered(30, { 2: "mine" }).replaceAll("\n", "\r\n") });
    if (commits) clone.commit("Mine");
    origin.commit("Theirs", {
      "shared.txt": numbered(30, { 28: "theirs" }),
      "other.txt": null,
      "new.txt": "1\n",
    });
    clone.git("fetch", "--quiet");
    clone.git(...command);
    expect(await changedLines()).toEqual(["-line 2", "+mine"]);
    expect(await changedLines("session")).toEqual(["-line 2", "+mine"]);
  },
);

test("unreviewed commits come back with their branch, and with a merge of it", async () => {
  const { clone, session, changedLines } = await cloneInSession();
  clone.git("switch", "--quiet", "--create", "topic");
  await session.turn({ "other.txt": "mine\n", "new.txt": "new\n" });
  clone.commit("The agent's");
  clone.git("switch", "--quiet", "main");
  await (await view(clone, { host: session.host })).close("q");
  expect(await changedLines()).toEqual([]);
  clone.git("switch", "--quiet", "topic");
  expect(await changedLines()).toEqual(["+new", "-1", "+mine"]);
  clone.git("switch", "--quiet", "main");
  clone.git("merge", "--quiet", "topic");
  expect(await changedLines()).toEqual(["+new", "-1", "+mine"]);
});

test("a merge of work from another worktree, and a dropped commit, are not set apart", async () => {
  const { clone, session, changedLines } = await cloneInSession();
  const tree = clone.git("mktree").trim();
  const emptied = clone.git("commit-tree", "-p", "HEAD", "-m", "Made elsewhere", tree);
  clone.git("merge", "--quiet", emptied);
  expect(await changedPaths(clone, [], session.host)).toEqual(["other.txt", "shared.txt"]);
  await (await view(clone, { host: session.host })).close("M", "q");
  clone.git("reset", "--quiet", "--hard", "HEAD~");
  expect(await changedLines()).toContain("+line 1");
});

test("how a conflict was resolved is shown, and an aborted rebase leaves no trace", async () => {
  const { origin, clone, session, changedLines } = await cloneInSession();
  await session.turn({ "other.txt": "mine\n" });
  clone.commit("Mine");
  origin.commit("Theirs", { "other.txt": "theirs\n", "new.txt": "new\n" });
  expect(() => clone.git("pull", "--rebase")).toThrow("pull");
  expect(await changedLines()).not.toContain("+new");
  clone.git("rebase", "--abort");
  expect(await changedLines()).toEqual(["-1", "+mine"]);

  expect(() => clone.git("pull", "--no-rebase")).toThrow("pull");
  clone.commit("Merge", { "other.txt": "resolved\n" });
  expect((await changedLines()).filter((line) => line.startsWith("+"))).toEqual(["+resolved"]);
});

test("when a filter fails, what came with a pull is shown and not lost in an error", async () => {
  const { origin, clone, changedLines } = await cloneInSession();
  origin.commit("Theirs", { "other.txt": "theirs\n" });
  clone.git("pull", "--quiet", "--ff-only");
  clone.write({ "other.txt": "mine\n", ".git/info/attributes": "other.txt filter=locked\n" });
  clone.git("config", "filter.locked.smudge", "false");
  clone.git("config", "filter.locked.required", "true");
  expect(await changedLines()).toEqual(["+mine"]);
});

test("files outside a sparse checkout are not taken for deleted", async () => {
  const { origin, clone, changedLines } = await cloneInSession("--sparse");
  origin.commit("Theirs", { "far/away.txt": "1\n" });
  clone.git("pull", "--quiet", "--ff-only");
  expect(await changedLines()).toEqual([]);
});
