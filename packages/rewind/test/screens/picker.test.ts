import { TestUi } from "@pugi/testkit/screen";
import { expect, test } from "vitest";
import { Project } from "../project.ts";

async function openPicker() {
  const project = Project.create({ a: "zero\n" });
  const long = Array.from({ length: 60 }, (_, line) => `line ${line}\t日本語\x1b[2J\r\n`).join("");
  await project.turn("First\nprompt", { a: "one\n", "long \u202e.txt": long });
  project.write({ mine: "by hand\n" });
  await project.turn("Second prompt", { a: "two\n" });
  const ui = new TestUi();
  const command = project.run([], { ui, session: { id: "session" } });
  await ui.waitFor("Rewind the files to");
  return { project, ui, command };
}

test("the picker shows each turn's diff, fits any size, and closes with no change", async () => {
  const { project, ui, command } = await openPicker();
  const before = project.picture();
  expect(await ui.waitFor("-one\n+two")).toMatch(
    /› [\d:]+ {2}before "Second prompt" {2}then changed a\n/,
  );
  ui.press("G");
  await ui.waitFor("-zero\n+one");
  expect(ui.text()).not.toContain("line 30");
  ui.press("ctrl+d", "ctrl+d");
  expect(ui.text()).toContain("line 30");
  for (const size of [1, 2, 7, 20, 200]) ui.resize(size, size);

  ui.press("escape");
  expect((await command).exitCode).toBe(1);
  expect(project.picture()).toEqual(before);
});

test("a turn leads to a preview, where the user's own change can be kept", async () => {
  const { project, ui, command } = await openPicker();
  ui.press("G", "enter");
  await ui.waitFor(/delete {2}mine .* ! changed outside a turn/);
  await ui.choose("Keep the 1 file");
  expect((await command).text).toContain("Restored 2 files");
  expect(project.contents()).toEqual({ a: "zero\n", mine: "by hand\n" });
});

test("files can be chosen one by one, beside what restoring each would do", async () => {
  const { project, ui, command } = await openPicker();
  ui.press("G", "enter");
  await ui.choose("Choose files");
  await ui.waitFor("-two\n+zero");
  ui.press("escape");
  await ui.choose("Choose files");
  await ui.waitFor("Restore 3 of 3");
  ui.press("a", " ");
  expect(ui.text()).toContain("Restore 1 of 3");
  ui.press("enter");
  await command;
  expect([project.read("a"), project.read("mine")]).toEqual(["zero\n", "by hand\n"]);
});

test("a turn whose files are already there leaves the picker open on it", async () => {
  const project = Project.create({ a: "0" });
  await project.turn("Change", { a: "1" });
  await project.turn("Change back", { a: "0" });
  const ui = new TestUi();
  const command = project.run([], { ui });
  await ui.waitFor("Rewind the files to");
  ui.press("down", "enter");
  expect(await ui.waitFor("That would change nothing")).toMatch(/› .*before "Change" /);
  ui.press("up", "enter");
  await ui.choose("Restore 1 file");
  await command;
  expect(project.read("a")).toBe("1");
});

test("a host that has only menus gets the turns as a menu", async () => {
  const project = Project.create({ a: "0" });
  await project.turn("Only prompt", { a: "1" });
  const ui = new TestUi();
  const command = project.run([], { ui: { select: ui.select } });
  await ui.choose('before "Only prompt"');
  await ui.choose("Restore 1 file");
  await command;
  expect(project.read("a")).toBe("0");
});

test("a long path pushes no warning off the screen", async () => {
  const project = Project.create({ a: "a\n" });
  const id = await project.turn("edit", { a: "b\n" });
  project.write({ notes: "mine\n", [`${"deep/".repeat(15)}file`]: "mine\n" });
  const ui = new TestUi({ width: 80 });
  const command = project.run(["restore", id], { ui });
  expect(await ui.waitFor("Choose files")).toMatch(/notes +\+0 -1 {2}! changed outside a turn/);
  ui.press("down", "down", "enter");
  expect(await ui.waitFor("Restore 3 of 3")).toMatch(/deep\/\S*… +\+0 -1 {2}!/);
  ui.press("escape");
  await ui.waitFor("Choose files");
  ui.press("escape");
  await command;
});
