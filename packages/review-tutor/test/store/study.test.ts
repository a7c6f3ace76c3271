import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Ledger } from "../../src/store/ledger.ts";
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
  expect(await call("study", { inputId })).toMatchObject({
    notes: [{ place: place(6, "three") }, { place: place(2, "two"), outdated: true }],
    viewed: ["b"],
  });

  repository.commit("Done");
  const next = await call("open", { source: "worktree" });
  expect((await call("study", { inputId: next })).notes).toEqual([]);
  expect((await call("history")).map(({ notes, files }) => [notes, files])).toEqual([
    [0, 0],
    [0, 2],
    [2, 2],
  ]);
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
    const ledger = new Ledger();
    const seen = [];
    const alive = new Map();
    for (const [index, { tab, looksFirst, deletes }] of script.entries()) {
      if (looksFirst) seen[tab] = ledger.notes.get("note")?.revision;
      const [revision, text] = [`r${index}`, deletes ? "" : `<${index}>`];
      ledger.apply({ type: "note", id: "note", revision, parent: seen[tab], text });
      alive.delete(seen[tab]);
      if (!deletes) alive.set(revision, text);
      seen[tab] = revision;
    }
    const texts = [...ledger.notes.values()].map((note) => note.text);
    expect(texts).toEqual(expect.arrayContaining([...alive.values()]));
  });
  await fc.assert(property, { seed: 7 });
});
