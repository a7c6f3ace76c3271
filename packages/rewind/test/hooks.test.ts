import type { Navigation } from "@pugi/host/contract/hooks";
import { TestUi } from "@pugi/testkit/screen";
import { expect, test } from "vitest";
import { plugin } from "../src/plugin.ts";
import { Project } from "./project.ts";

async function twoTurns() {
  const project = Project.create({ a: "0" });
  await project.turn("one", { a: "1" });
  await project.turn("two", { a: "2", b: "2" });
  const ui = new TestUi();
  const notes: string[] = [];
  const fork = project.host("fork", { ui, note: (text) => notes.push(text) });
  function goTo(
    promptId: string,
    moment: "before" | "after",
    more: Partial<Navigation> = {},
    host = fork,
  ) {
    const target = { sessionId: "session", promptId, moment };
    return plugin.hooks?.afterNavigate?.({ target, hostRestoredFiles: false, ...more }, host);
  }
  return { project, ui, notes, fork, goTo };
}

test("moving in the conversation offers the files of that point, back and forward", async () => {
  const { project, ui, notes, goTo } = await twoTurns();
  await Promise.all([goTo("one", "before"), ui.choose("Restore 2 files")]);
  expect(project.contents()).toEqual({ a: "0" });
  expect(notes.join()).toContain("Restored 2 files");
  await Promise.all([goTo("one", "after"), ui.choose("Restore 1 file")]);
  expect(project.contents()).toEqual({ a: "1" });
  await Promise.all([goTo("two", "after"), ui.choose("Leave the files")]);
  expect(project.contents()).toEqual({ a: "1" });
});

test("nothing is asked where the files already match, or no checkpoint exists", async () => {
  const { notes, goTo } = await twoTurns();
  await goTo("two", "after");
  expect(notes).toEqual([]);
  await goTo("unknown", "before");
  expect(notes.join()).toContain("no checkpoint");
});

test("where nobody can answer, the command is named and no file changes", async () => {
  const { project, notes, fork, goTo } = await twoTurns();
  await goTo("one", "before", {}, { ...fork, ui: undefined });
  expect(notes.join()).toMatch(/\/rewind restore \w{12}/);
  expect(project.read("a")).toBe("2");
});

test("a host's own undo gets a safety checkpoint and no second restore", async () => {
  const { project, goTo } = await twoTurns();
  project.write({ a: "as the host left it" });
  await goTo("two", "before", { hostRestoredFiles: true });
  expect(project.read("a")).toBe("as the host left it");
  expect((await project.json("list")).checkpoints[0].label).toBe("after the host's own undo");
});

test("a broken options file is reported, and the session still gets its checkpoint", async () => {
  const { project, fork } = await twoTurns();
  await expect(plugin.hooks?.sessionStart?.({ ...fork, options: { keepDay: 1 } })).rejects.toThrow(
    "keepDay",
  );
  expect((await project.json("list")).checkpoints[0]).toMatchObject({
    moment: "start",
    session: "fork",
  });
});

test("the agent hears of a restore once, with its next prompt", async () => {
  const project = Project.create({ a: "0" });
  await project.restore(await project.turn("one", { a: "1", b: "1" }));
  const send = (id: string, session?: string) =>
    plugin.hooks?.beforePrompt?.({ id, text: id }, project.host(session));

  expect(await send("two")).toEqual({ context: expect.stringContaining('["a","b"]') });
  expect(await send("three")).toBeUndefined();
  expect(await send("one", "a new session")).toBeUndefined();
});

test.each([
  [
    "a file went back to before the last prompt",
    { b: null },
    /before "two", but not a\. .*restore \w{12}/,
  ],
  ["some went back and one is new", { a: "0", b: null, c: "1" }, undefined],
  ["every file went back", { a: "1", b: null }, undefined],
  ["a file was edited by hand", { b: "mine" }, undefined],
  ["nothing changed", {}, undefined],
])(
  "the rest of a host's own rewind is offered only where there is one: %s",
  async (_, files, offer) => {
    const { project, notes } = await twoTurns();
    project.write(files);
    const host = project.host("session", { note: (text) => notes.push(text) });
    await plugin.hooks?.beforePrompt?.({ id: "three", text: "three" }, host);
    expect(notes).toEqual(offer ? [expect.stringMatching(offer)] : []);
  },
);
