import { TestRepository } from "@pugi/testkit/repository";
import { TestUi } from "@pugi/testkit/screen";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { age, expectRoundTrip, Project } from "../project.ts";

function withSecret() {
  const project = Project.create({ ".gitignore": ".env\n*.db\nbuild/", a: "old\n" });
  project.write({ ".env": "KEY=first-secret\n" });
  return project;
}

test("what `git clean` takes comes back with its permissions, and the rest is named as lost", async () => {
  const project = withSecret();
  project.sh(
    "chmod 600 .env; mkdir data build; echo rows > data/dev.db; resize 2 big.db; resize 11 dump; : > build/out",
  );
  const saved = project.picture();
  for (const path of ["build", "build/out", "big.db", "dump"]) delete saved[path];
  const id = await project.turn("clean up", {});
  project.git("clean", "-ffdx");

  const { text } = await project.run(["restore", id, "--yes"]);
  expect(project.picture()).toEqual(saved);
  expect(text).toContain(
    "Gone, and not in the checkpoint:\n  dump (untracked and over 10 MiB)\n  big.db (ignored)\n  build/ (ignored)\n",
  );
  expect((await project.run(["restore", id, "--yes"])).text).toMatch(
    /^No file was restored .* though some differ/,
  );
});

test("bringing one back is undone exactly", () => {
  return expectRoundTrip(
    { setup: "mkdir conf; echo s > conf/.env", change: "git clean -qffdx" },
    withSecret(),
  );
});

test("one that has changed is named, and changes only when it is named itself", async () => {
  const project = withSecret();
  project.write({ "conf/.env": "old" });
  const id = await project.turn("edit", { "conf/.env": "new", a: "new" });

  const { text } = await project.run(["restore", id, "conf", "a", "--yes"]);
  expect(text).toContain("conf/.env (ignored, changed since; name it to restore it)");
  expect(project.read("conf/.env")).toBe("new");
  await project.restore(id, "conf/.env");
  expect(project.read("conf/.env")).toBe("old");
  await project.undo();
  expect(project.read("conf/.env")).toBe("new");
});

test("or when it is ticked, which ticking all does not do", async () => {
  const project = withSecret();
  const id = await project.turn("edit", { ".env": "KEY=second-secret\n" });
  const ui = new TestUi();
  const command = project.run(["restore", id], { ui });
  await ui.choose("Choose files");
  expect(await ui.waitFor("its content is not shown")).not.toContain("secret");
  ui.press("a");
  expect(ui.text()).toContain("Restore 0 of 1");
  ui.press(" ", "enter");
  await command;
  expect(project.read(".env")).toBe("KEY=first-secret\n");
});

test("none is deleted: not a new one, not one in the way, and not by an undo after an edit", async () => {
  const project = withSecret();
  project.write({ b: "file", "x.db/tracked": "" });
  project.git("add", "--force", "x.db");
  const id = await project.turn("edit", {
    ".env": null,
    b: null,
    "b/inner.db": "1",
    "new.db": "2",
    "x.db": null,
  });
  project.git("reset", "--quiet");
  project.write({ "x.db": "3" });

  const { text } = await project.run(["restore", id, "--yes"]);
  expect(text).toContain("b (now a folder with ignored files; name it to restore it)");
  expect(text).toContain("new.db (ignored, new since)");
  project.write({ ".env": "edited" });
  await project.undo();
  expect(["b/inner.db", "new.db", "x.db", ".env"].map((path) => project.read(path))).toEqual([
    "1",
    "2",
    "3",
    "edited",
  ]);
});

test("no tree holds one and no output shows one, even after it was restored by name", async () => {
  const project = withSecret();
  const id = await project.turn("edit", { ".env": "KEY=second-secret\n", a: "new\n" });
  const shown = [await project.json("show", id, ".", ".env", "--patch")];
  const { undoId } = await project.restore(id, ".", ".env");
  shown.push(await project.json("show", undoId, "--patch"));
  shown.push(await plugin.hooks?.beforePrompt?.({ id: "next", text: "" }, project.host()));
  expect(shown[0].patch).toContain("+old");
  expect(JSON.stringify(shown)).not.toContain("secret");

  const store = new TestRepository((await project.store()).root);
  for (const { tree } of (await project.json("list")).checkpoints) {
    expect(store.git("ls-tree", "-r", "--name-only", tree)).toBe(".gitignore\na");
  }
});

test("pruning keeps the saved copy", async () => {
  const project = withSecret();
  const id = await project.turn("remove", { ".env": null });
  await project.json("prune");
  await project.restore(id);
  expect(project.read(".env")).toContain("first-secret");
});

test("an option keeps them out of the store, and a loss is still named", async () => {
  const project = withSecret();
  const options = { saveIgnoredFiles: false };
  const host = project.host("session", { options });
  await plugin.hooks?.sessionStart?.(host);
  await plugin.hooks?.beforePrompt?.({ id: "one", text: "" }, host);
  project.write({ ".env": null });

  const store = new TestRepository((await project.store()).root);
  expect(store.git("cat-file", "--batch-all-objects", "--batch")).not.toContain("secret");
  const [{ id }] = (await project.json("list")).checkpoints;
  expect((await project.run(["restore", id, "--yes"], { options })).text).toContain(
    "Gone, and not in the checkpoint:\n  .env",
  );
});

test("a change to what is too large to save is named, and so is a file excluded as it is made", async () => {
  const project = withSecret();
  project.sh("resize 2 big.db same.db; resize 11 dump");
  const id = await project.checkpoint();
  project.sh(
    "echo x | tee -a big.db dump hidden; mkdir -p .git/info; echo hidden >> .git/info/exclude",
  );
  expect((await project.json("show", id)).kept).toEqual([
    { path: "big.db", reason: "ignored", change: "changed" },
    { path: "dump", reason: "large", change: "changed" },
    { path: "hidden", reason: "ignored", change: "new" },
  ]);
});

test("the list and the picker name a turn's change to one, and draw none of it", async () => {
  const project = withSecret();
  await project.turn("edit", { ".env": "KEY=second-secret\n", "build/out": "" });
  expect((await project.run(["list"])).text).toMatch(/then changed \.env$/);
  expect((await project.json("list")).checkpoints[1].leftOut).toEqual([
    { path: ".env", reason: "ignored", change: "changed" },
  ]);

  const ui = new TestUi();
  const command = project.run([], { ui });
  expect(await ui.waitFor(".env (ignored, changed since)")).not.toContain("secret");
  ui.press("escape");
  await command;
});

test("a checkpoint that alone holds one is listed", async () => {
  const project = withSecret();
  await plugin.hooks?.sessionStart?.(project.host());
  project.write({ ".env": null });
  await project.turn("edit", { a: "new\n" });
  expect((await project.run(["list"])).text).toMatch(/session start\s+then changed \.env$/);
});

test("the picker names a turn's change deep in an ignored folder", async () => {
  const project = withSecret();
  project.write({ "build/a/out": "one\n" });
  await plugin.hooks?.beforePrompt?.({ id: "build", text: "build" }, project.host());
  await age();
  project.write({ "build/a/out": "two\n" });

  const ui = new TestUi();
  const command = project.run([], { ui });
  expect(await ui.waitFor("in no diff")).toContain("build/ (ignored, changed since)");
  ui.press("escape");
  await command;
});

test("none is drawn after the turn in which its rule was lost", async () => {
  const project = withSecret();
  const id = await project.turn("scaffold", { ".gitignore": "dist\n" });
  expect((await project.json("show", id, "--patch")).patch).not.toContain("secret");

  const ui = new TestUi();
  const command = project.run([], { ui });
  await ui.waitFor("Rewind the files to");
  ui.press("G");
  expect(await ui.waitFor("+dist")).not.toContain("secret");
  ui.press("escape");
  await command;
});

test("nor in a later turn that edits it, where it is named", async () => {
  const project = withSecret();
  await project.turn("scaffold", { ".gitignore": "dist\n" });
  const id = await project.turn("configure", { ".env": "KEY=second-secret\n" });
  expect(await project.json("show", id, "--patch")).toMatchObject({
    files: [{ path: ".env", action: "modify" }],
    patch: "",
  });

  const ui = new TestUi();
  const command = project.run([], { ui });
  expect(await ui.waitFor("in no diff:\n  .env (ignored)")).not.toContain("secret");
  ui.press("escape");
  await command;
});

test("nor in the turn in which its rule was written", async () => {
  const project = Project.create({ ".gitignore": "" });
  project.write({ ".env": "KEY=secret\n" });
  await project.turn("protect", { ".gitignore": ".env\n" });

  const ui = new TestUi();
  const command = project.run([], { ui });
  await ui.waitFor("Rewind the files to");
  ui.press("G");
  expect(await ui.waitFor("+.env")).not.toContain("secret");
  ui.press("escape");
  await command;
});

test("one that came after the checkpoint and then lost its rule is neither shown nor deleted", async () => {
  const project = Project.create({ ".gitignore": ".env\nbuild/" });
  const id = await project.checkpoint();
  project.write({ ".env": "KEY=secret\n", "build/keys": "secret\n" });
  await project.turn("scaffold", { ".gitignore": "dist\n" });

  expect((await project.json("show", id, "--patch")).patch).not.toContain("secret");
  await project.restore(id);
  expect(project.read(".gitignore")).toBe(".env\nbuild/");
  expect(project.read(".env") + project.read("build/keys")).toBe("KEY=secret\nsecret\n");
});

test.each([
  "echo two > build/top",
  "echo two > build/a/b/deep",
  "rm build/a/b/deep",
  "touch build/a/b/new",
])("a change inside an ignored folder is named: %s", async (change) => {
  const project = withSecret();
  project.write({ "build/top": "one\n", "build/a/b/deep": "one\n" });
  const id = await project.checkpoint();
  expect((await project.json("show", id)).kept).toEqual([]);
  await age();
  project.sh(change);
  const { text } = await project.run(["restore", id, "--yes"]);
  expect(text).toMatch(/though some differ[^]*build\/ \(ignored, changed since\)/);
});
