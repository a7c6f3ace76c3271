import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { numbered, startServer } from "../support.ts";

/** A server on a repository, with the reader's acts on whichever source was opened last. */
async function reading(repository, source = "worktree") {
  const { call, inputId: first, home } = await startServer(repository.root, { source });
  let inputId = first;
  return {
    first,
    home,
    call: (name, body) => call(name, { inputId, ...body }),
    open: async (other = source) => (inputId = await call("open", { source: other })),
    note(text, path, line, side = "new") {
      const place = { path, lines: line && { side, start: line, end: line } };
      return call("note", { inputId, id: text, revision: `${text}-1`, text, place });
    },
    mark: (path, viewed = true) => call("view", { inputId, path, viewed }),
    async shown(id = inputId) {
      const { notes, viewed } = await call("viewModel", { inputId: id });
      const where = ({ place, outdated }) =>
        outdated ? "outdated" : (place.lines?.start ?? "file");
      return { ...Object.fromEntries(notes.map((note) => [note.text, where(note)])), viewed };
    },
  };
}

const twoFunctions = (second = "return err") =>
  `func first() {\n  open()\n  return err\n}\n\nfunc second() {\n  close()\n  ${second}\n}\n`;

test("a note on one of two equal lines stays in its function, or is outdated", async () => {
  const repository = createRepository({ keep: "" });
  repository.write({ a: twoFunctions() });
  const reader = await reading(repository);
  await reader.note("second", "a", 8);

  repository.write({ a: numbered(5) + twoFunctions() });
  await reader.open();
  expect(await reader.shown()).toEqual({ second: 13, viewed: [] });
  repository.write({ a: twoFunctions("return nil") });
  await reader.open();
  expect(await reader.shown()).toEqual({ second: "outdated", viewed: [] });
});

test("notes on a hidden line and on a removed one stay through an edit elsewhere", async () => {
  const text = numbered(40);
  const repository = createRepository({ a: text });
  repository.write({ a: text.replace("line 3\n", "") });
  const reader = await reading(repository);
  await reader.note("hidden", "a", 29);
  await reader.note("removed", "a", 3, "old");
  repository.write({ a: `top\ntop\n${text.replace("line 3\n", "")}` });
  await reader.open();
  expect(await reader.shown()).toEqual({ hidden: 31, removed: 3, viewed: [] });
});

test("deleting a row of History leaves each other version with what it shows", async () => {
  const repository = createRepository({ keep: "" });
  repository.write({ a: "alpha\nbeta\ngamma\n", b: "b\n", c: "c\n" });
  const reader = await reading(repository);
  await reader.note("moves", "a", 3);
  await reader.note("goes", "a", 2);
  await reader.note("whole", "a");
  for (const path of ["b", "c"]) await reader.mark(path);
  repository.write({ a: "new\nalpha\nchanged\ngamma\n" });
  const middle = await reader.open();
  await reader.mark("c", false);
  repository.write({ a: "newer\nnew\nalpha\nchanged\ngamma\n" });
  const openId = await reader.open();

  const expected = { moves: 5, goes: "outdated", whole: "file", viewed: ["b"] };
  for (const inputId of [middle, reader.first]) {
    expect(await reader.shown()).toEqual(expected);
    await reader.call("forget", { inputId, openId });
  }
  expect(await reader.shown()).toEqual(expected);
  repository.write({ a: "alpha\nchanged\ngamma\n" });
  await reader.open();
  expect(await reader.shown()).toEqual({ ...expected, moves: 3 });
});

test("a note that is edited in a later version is still on its line in the earlier", async () => {
  const repository = createRepository({ keep: "" });
  repository.write({ a: "alpha\nbeta\n" });
  const reader = await reading(repository);
  await reader.note("old", "a", 2);
  repository.write({ a: "alpha\n" });
  await reader.open();
  const [{ place }] = (await reader.call("viewModel")).notes;
  await reader.call("note", {
    id: "old",
    revision: "r",
    parent: "old-1",
    text: "edited",
    place,
    outdated: true,
  });
  expect(await reader.shown(reader.first)).toEqual({ edited: 2, viewed: [] });
});

test("notes on a range belong to its branch, however that is named", async () => {
  const repository = createRepository({ a: "start\n" });
  repository.git("checkout", "-b", "other");
  repository.commit("Other", { a: "start\nshared line\nof the other\n" });
  repository.git("checkout", "-b", "topic", "main");
  repository.commit("Topic", { a: "start\nshared line\n" });
  const reader = await reading(repository, "main...HEAD");
  await reader.note("mine", "a", 2);

  repository.git("checkout", "other");
  await reader.open();
  expect(await reader.shown()).toEqual({ viewed: [] });
  await reader.open("main...topic");
  expect(await reader.shown()).toEqual({ mine: 2, viewed: [] });

  repository.git("checkout", "main");
  repository.commit("Meanwhile", { z: "z\n" });
  repository.git("rebase", "main", "topic");
  await reader.open();
  expect(await reader.shown()).toEqual({ mine: 2, viewed: [] });
});

test("a file is marked in the index and in the working tree apart", async () => {
  const repository = createRepository({ a: "1\n" });
  repository.write({ a: "2\n" });
  repository.git("add", "a");
  repository.write({ a: "3\n" });
  const reader = await reading(repository, "staged");
  await reader.mark("a");
  await reader.open("worktree");
  expect(await reader.shown()).toEqual({ viewed: [] });
  await reader.mark("a");
  expect(await reader.shown(reader.first)).toEqual({ viewed: ["a"] });
  await reader.mark("a", false);
  expect([await reader.shown(reader.first), await reader.shown()]).toEqual([
    { viewed: ["a"] },
    { viewed: [] },
  ]);
});

test("a commit takes along the notes on what it holds, and leaves the rest", async () => {
  const repository = createRepository({ "a.txt": "a\n", "b.txt": "b\n" });
  repository.write({ "a.txt": "a\nfirst\n", "b.txt": "b\nsecond\n" });
  const reader = await reading(repository);
  await reader.note("committed", "a.txt", 2);
  await reader.note("pending", "b.txt", 2);
  await reader.mark("b.txt");
  repository.git("commit", "-m", "One file", "a.txt");
  repository.write({ "a.txt": "a\nfirst\nother work\n" });
  await reader.open();
  expect(await reader.shown()).toEqual({ pending: 2, viewed: ["b.txt"] });
});

test("notes and marks follow a commit to the range of its branch, and to no later work", async () => {
  const repository = createRepository({ a: "a\n", b: "b\n" });
  repository.write({ a: "a\nmine\n", b: "b\nread\n" });
  const reader = await reading(repository);
  await reader.note("early", "a", 2);
  await reader.mark("b");
  repository.git("checkout", "-b", "topic");
  repository.commit("The work", { a: "top\na\nmine\n" });
  await reader.open("main...HEAD");
  expect(await reader.shown()).toEqual({ early: 3, viewed: ["b"] });

  await reader.note("late", "b", 2);
  repository.write({ a: "top\na\nmine\nmore\n", b: "b\nread\nfurther\n" });
  await reader.open("worktree");
  expect(await reader.shown()).toEqual({ viewed: [] });
});

test("uncommitted work keeps its notes on a new branch, and other work there gets none", async () => {
  const repository = createRepository({ a: "a\n" });
  repository.write({ a: "a\nmine\n" });
  const reader = await reading(repository);
  await reader.note("line", "a", 2);
  repository.git("checkout", "-b", "topic");
  repository.write({ a: "top\na\nmine\n" });
  await reader.open();
  expect(await reader.shown()).toEqual({ line: 3, viewed: [] });

  repository.git("stash");
  repository.git("checkout", "-b", "other");
  repository.write({ a: "a\nunrelated\n" });
  await reader.open();
  expect(await reader.shown()).toEqual({ viewed: [] });
});
