import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { numbered, report, run, view } from "../drive.ts";

function edited() {
  const repository = createRepository({ "a.txt": numbered(9) });
  repository.write({ "a.txt": numbered(9, { 4: "four", 5: "\tfive" }) });
  return { repository, comments: async () => (await report(repository)).comments };
}

test("a draft is on disk as it is typed, and survives Ctrl-C", async () => {
  const { repository, comments } = edited();
  const { ui, close } = await view(repository);
  ui.type("4Gchalf a quer");
  await expect
    .poll(comments, { timeout: 30_000 })
    .toMatchObject([{ line: 4, text: "half a quer" }]);
  ui.paste("y\nand more");
  await close("ctrl+c");
  expect(await comments()).toMatchObject([{ text: "half a query\nand more", state: "draft" }]);
});

test("keys typed ahead keep their order", async () => {
  const { repository } = edited();
  const { close } = await view(repository);
  const { text } = await close(..."4GvjcQuiet".split(""), "escape", ...":wq".split(""), "enter");
  expect(text).toMatch(/lines 4-5 \(new side\)[^]*Quiet$/);
});

test("a suggestion starts from the selected text, and one left unchanged is dropped", async () => {
  const { repository, comments } = edited();
  const { ui, write, close } = await view(repository);
  ui.press("]", "c");
  await write("s", "");
  ui.press("4", "G", "v", "j");
  await write("s", "!");
  await close("q");
  expect(await comments()).toMatchObject([
    { kind: "suggestion", line: 4, endLine: 5, text: "four\n\tfive!" },
  ]);
});

test("a draft can be edited, deleted and brought back; a deleted one stays deleted", async () => {
  const { repository, comments } = edited();
  await run(repository, ["comment", "a.txt:4", "First"]);
  const { ui, write, close } = await view(repository);
  ui.press("]", "t");
  await write("i", " and second");
  ui.press("d", "d");
  expect(ui.text()).not.toContain("First");
  ui.press("u");
  await ui.waitFor("First and second");
  await close("]", "t", "d", "d", "q");
  expect(await comments()).toEqual([]);
});

test("in the split layout, h and l choose the side", async () => {
  const { repository, comments } = edited();
  const { ui, write, close } = await view(repository, { width: 200 });
  ui.press("]", "c", "h");
  await write("c", "Left");
  await close("Q");
  expect(await comments()).toMatchObject([
    { side: "old", line: 4, quote: ["line 4"], outdated: false },
  ]);
});

test("a last line after a missing newline takes a comment, and so does a binary file", async () => {
  const repository = createRepository({ "a.txt": "foo" });
  repository.write({ "a.txt": "bar\n", "logo.png": Buffer.alloc(99) });
  const { ui, write, close } = await view(repository);
  ui.press("1", "G");
  await write("c", "Line");
  ui.press("]", "f");
  await write("c", "File");
  expect((await close("Z", "Z")).text).toMatch(
    /`a.txt`, line 1 \(new side\)\n\n```\nbar\n[^]*`logo.png`, the whole file\n\nFile/,
  );
});

test("a resolved thread is hidden next time, and can be found and reopened", async () => {
  const { repository, comments } = edited();
  const { text: id } = await run(repository, ["comment", "a.txt:4", "Settled"]);
  await run(repository, ["send"]);
  await run(repository, ["resolve", id]);
  const { ui, close } = await view(repository);
  expect(ui.text()).not.toContain(id);
  ui.press("X");
  await ui.waitFor("Settled");
  await close("]", "t", "x", "q");
  expect(await comments()).toMatchObject([{ id }]);
});

test("text typed after c or s is never run as keys, wherever the cursor is", async () => {
  const { repository, comments } = edited();
  const { close } = await view(repository);
  await close(..."Gcquit".split(""), "enter", ..."ggsquiet".split(""), "enter", "Q");
  expect(await comments()).toMatchObject([
    { kind: "comment", line: null, text: "quit" },
    { kind: "comment", line: null, text: "quiet" },
  ]);
});
