import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { digestOf } from "../../src/store/digest.ts";
import { LogState } from "../../src/store/log-state.ts";
import { viewedIn } from "../../src/view/versions.ts";
import { startServer } from "../support.ts";

const place = (start, text) => ({
  path: "a",
  lines: { side: "new", start, end: start },
  quote: `+${text}`,
});

test("after an edit, notes follow their lines and only unchanged files stay viewed", async () => {
  const repository = createRepository({ keep: "" });
  repository.write({ a: "one\ntwo\nthree\n", b: "b\n" });
  const { call } = await startServer(repository.root);
  await call("note", { id: "n1", revision: "r1", text: "On three", place: place(3, "three") });
  await call("note", { id: "n2", revision: "r2", text: "On two", place: place(2, "two") });
  for (const path of ["a", "b"]) await call("view", { path, viewed: true });

  repository.write({ a: "x\ny\nz\none\n2\nthree\n" });
  const inputId = await call("open", { source: "worktree" });
  expect(await call("viewModel", { inputId })).toMatchObject({
    notes: [{ place: place(6, "three") }, { place: place(2, "two"), outdated: true }],
    viewed: ["b"],
  });

  repository.commit("Done");
  const next = await call("open", { source: "worktree" });
  expect((await call("viewModel", { inputId: next })).notes).toEqual([]);
  expect((await call("history")).map(({ notes, files }) => [notes, files])).toEqual([
    [0, 0],
    [0, 2],
    [2, 2],
  ]);
});

test("a note follows its file to a new name", async () => {
  const text = "one\ntwo\nthree\nfour\n";
  const repository = createRepository({ a: text });
  repository.write({ a: `${text}five\n` });
  const { call } = await startServer(repository.root);
  await call("note", { id: "n1", revision: "r1", text: "On five", place: place(5, "five") });
  repository.git("mv", "a", "b");
  const { notes } = await call("viewModel", {
    inputId: await call("open", { source: "worktree" }),
  });
  expect(notes.map((note) => note.place)).toEqual([{ ...place(5, "five"), path: "b" }]);
});

test("a pull request's file whose lines are not shown is not taken for unchanged", () => {
  const files = [
    { path: "logo.png", patch: "", remark: "Binary file" },
    { path: "a", patch: "@@ -0,0 +1 @@\n+one\n" },
  ];
  const state = new LogState();
  for (const inputId of ["first", "second"]) {
    state.apply({ type: "opened", inputId, kind: "pull-request", lineage: "pull/1" });
  }
  for (const file of files) {
    state.apply({ type: "viewed", inputId: "first", path: file.path, digest: digestOf(file) });
  }
  const viewed = (id) => viewedIn(state, { id, kind: "pull-request", files });
  expect(viewed("first")).toEqual(["logo.png", "a"]);
  expect(viewed("second")).toEqual(["a"]);
});

test("hidden lines come from the version that was pinned", async () => {
  const repository = createRepository({ a: "one\ntwo\n" });
  repository.write({ a: "one\n2\n" });
  const { call } = await startServer(repository.root);
  repository.commit("Move on", { a: "other\n" });
  expect(await call("oldLines", { path: "a" })).toEqual(["one", "two"]);
});

test("however tabs take turns on a note, a text goes only when its reader replaced it", async () => {
  const turns = fc.array(
    fc.record({ tab: fc.nat(2), looksFirst: fc.boolean(), deletes: fc.boolean() }),
  );
  const property = fc.property(turns, (script) => {
    const state = new LogState();
    const seen = [];
    const alive = new Map();
    for (const [index, { tab, looksFirst, deletes }] of script.entries()) {
      if (looksFirst) seen[tab] = state.notes.get("note")?.revision;
      const [revision, text] = [`r${index}`, deletes ? "" : `<${index}>`];
      state.apply({ type: "note", id: "note", revision, parent: seen[tab], text });
      alive.delete(seen[tab]);
      if (!deletes) alive.set(revision, text);
      seen[tab] = revision;
    }
    const texts = [...state.notes.values()].map((note) => note.text);
    expect(texts).toEqual(expect.arrayContaining([...alive.values()]));
  });
  await fc.assert(property, { seed: 7 });
});

test("two tabs that type in one note in turn leave two texts, and no half-typed ones", () => {
  const state = new LogState();
  state.apply({ type: "note", id: "note", revision: "start", text: "Start" });
  for (const length of [1, 2, 3]) {
    for (const tab of ["a", "b"]) {
      const parent = length === 1 ? "start" : `${tab}${length - 1}`;
      state.apply({
        type: "note",
        id: "note",
        revision: `${tab}${length}`,
        parent,
        text: tab.repeat(length),
      });
    }
  }
  expect([...state.notes.values()].map(({ text }) => text).sort()).toEqual(["aaa", "bbb"]);
});

test("cited code comes from the pinned commit, and never from a secret or an untracked file", async () => {
  const repository = createRepository({ "far.txt": "one\ntwo\n", ".env": "KEY=hunter2\n" });
  const { call } = await startServer(repository.root, { source: "worktree" });
  repository.write({ "far.txt": "edited\n", untracked: "x\n" });
  const excerpt = (path) =>
    call("excerpt", { place: { path, lines: { side: "new", start: 2, end: 2 } }, margin: 0 });
  expect((await excerpt("far.txt")).lines).toMatchObject([{ text: "two", new: 2 }]);
  await expect(excerpt(".env")).rejects.toThrow("usually holds secrets");
  await expect(excerpt("untracked")).rejects.toThrow("is not in this change or its commit");
});

test("a file that was only renamed can be cited, unless it held secrets", async () => {
  const repository = createRepository({ "was.txt": "one\n", ".env": "KEY=hunter2\n" });
  repository.git("mv", "was.txt", "now.txt");
  repository.git("mv", ".env", "settings");
  const { call } = await startServer(repository.root);
  const excerpt = (path) => call("excerpt", { place: { path }, margin: 0 });
  expect((await excerpt("now.txt")).lines).toMatchObject([{ text: "one", new: 1 }]);
  await expect(excerpt("settings")).rejects.toThrow("usually holds secrets");
});
