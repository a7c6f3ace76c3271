import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { writeActivePlan } from "../../src/helpers/plans/active-plan.ts";
import { numbered, report, run, startSession, view } from "../drive.ts";

test("a comment on the whole review needs no file, and counts as sent once it arrives", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  const session = await startSession(repository);
  const { ui, write, close } = await view(repository, { host: session.host });
  await write("C", "Add tests");
  expect(ui.text()).toMatch(/Whole review\n.*You +draft.*\n.*Add tests/);
  expect(ui.text()).not.toContain("rest of the file");
  await close("Z", "Z");
  expect(session.queue[0]).toMatch(/### c\w+ \(the whole review\)\n\nAdd tests$/);
  await session.prompt(session.queue[0]);
  expect((await report(repository)).comments).toMatchObject([{ path: "", state: "sent" }]);
});

test("going to a thread shows its reply, drawn as Markdown, and T lists every thread", async () => {
  const repository = createRepository({ "a.txt": "1\n" });
  repository.write({ "a.txt": numbered(18), "b.txt": numbered(80) });
  const add = async (place, text) => (await run(repository, ["comment", place, text])).text.trim();
  const [first, closed] = [await add("a.txt:16", "Why?"), await add("b.txt:70", "Old news")];
  await run(repository, ["send"]);
  await run(repository, ["reply", first, "# Done\n\n- **one**\n- two\n\n```js\nlast()\n```"]);
  await run(repository, ["resolve", closed]);

  const { ui, cursor, close } = await view(repository, { width: 80, height: 24 });
  ui.type("]t");
  expect(ui.text()).toMatch(/Why\?[^]*┃ Done\n.*• one[^]*last\(\)/);
  ui.press("T");
  expect(ui.text()).toMatch(/Answered +a\.txt:16 +Why\?\n.*Resolved +b\.txt +Old news/);
  ui.click(3, 5);
  ui.click(3, 5);
  await ui.waitFor("line 70");
  expect(cursor()).toContain(closed);
  await close("Q");
});

test("a click goes to a file or a line, and opens a gap", async () => {
  const repository = createRepository({ "a.txt": numbered(60), "b.txt": "1\n" });
  repository.write({ "a.txt": numbered(60, { 40: "edited" }), "b.txt": "2\n" });
  const { ui, cursor, close } = await view(repository, { width: 120 });
  const clickOn = (text) => {
    const rows = ui.text().split("\n");
    const row = rows.findIndex((one) => one.includes(text));
    ui.click(row, rows[row].indexOf(text));
  };
  clickOn("b.txt");
  expect(cursor()).toContain("▌b.txt");
  clickOn("edited");
  expect(cursor()).toContain("edited");
  clickOn("36 unchanged");
  await ui.waitFor("line 30");
  await close("Q");
});

test("the view follows edits, with the cursor on its line and its row, and waits for a comment", async () => {
  const repository = createRepository({ "b.txt": "1\n" });
  repository.write({ "b.txt": numbered(100) });
  const { ui, cursor, close } = await view(repository);
  const row = () => ui.text().split("\n").indexOf(cursor());
  ui.type("60G");
  const before = row();
  repository.write({ "a.txt": "new\n", "b.txt": `x\ny\nz\n${numbered(100, { 62: "later" })}` });
  await ui.waitFor("+ later");
  expect([cursor().trim(), row()]).toEqual([expect.stringMatching(/63 \+ line 60$/), before]);

  ui.press("c");
  await ui.waitFor("Enter done");
  repository.write({ "b.txt": numbered(100, { 62: "latest" }) });
  ui.type("Mine");
  ui.press("enter");
  await ui.waitFor(/60 \+ line 60\n.*draft.*\n.*Mine[^]*latest/);
  await close("Q");
});

test("each kind of edit is noticed", async () => {
  const repository = createRepository({ "src/deep/a.txt": "1\n", "src/deep/b.txt": "1\n" });
  const { ui, close } = await view(repository, { words: ["uncommitted"] });
  const steps = [
    [{ "src/deep/a.txt": "edited\n" }, "+ edited"],
    [{ "src/deep/b.txt": null }, "deleted"],
    [{ "src/new/x/c.txt": "first\n" }, "+ first"],
    [{ "src/new/x/d.txt": "second\n" }, "+ second"],
    [{ "src/deep/a.txt": "1\n" }, "3/3 files viewed"],
  ];
  for (const [files, shown] of steps) {
    repository.write(files);
    await ui.waitFor(shown);
  }
  expect(ui.text()).not.toContain("a.txt");
  await close("Q");
});

test("a wide screen splits only a file that has two sides and whose lines fit", async () => {
  const long = "word ".repeat(17);
  const repository = createRepository({
    "a.txt": "old\n",
    "b.txt": `${long}old\n`,
    "c.txt": "same\n",
  });
  repository.write({ "a.txt": "new\n", "b.txt": `${long}new\n`, "c.txt": "same\nmore\n" });
  const { ui, close } = await view(repository, { width: 200 });
  expect(ui.text()).toMatch(/- old +│ +1 \+ new/);
  expect(ui.text()).toContain(`+ ${long}new`);
  expect(ui.text()).toMatch(/^[^│]*│ +2 \+ more$/m);
  await close("Q");
});

test("files that the plan did not mention are marked, and those it left untouched are listed", async () => {
  const repository = createRepository({ "a.txt": "1\n", "b.txt": "1\n" });
  const files = [
    { path: "a.txt", change: "edit" },
    { path: "b.txt", change: "edit" },
    { path: "c.txt", change: "new" },
  ];
  const commit = repository.git("rev-parse", "HEAD");
  const plan = { runId: "r", name: "A", task: "t", markdown: "", mentioned: [], time: Date.now() };
  await writeActivePlan(repository.root, { ...plan, files, commit });
  repository.write({ "a.txt": "2\n", "extra.txt": "2\n" });

  const { ui, close } = await view(repository);
  expect(
    ui
      .text()
      .match(/\S+ .*the plan.*?(?= {2}|$)/gm)
      .map((row) => row.replace(/ +/g, " ")),
  ).toEqual([
    "extra.txt untracked · not in the plan",
    "b.txt in the plan, but not edited",
    "c.txt in the plan, but not created",
  ]);
  await close("Q");
  expect(await report(repository)).toMatchObject({
    files: [{ unplanned: false }, { unplanned: true }],
    untouched: ["b.txt", "c.txt"],
  });
});
