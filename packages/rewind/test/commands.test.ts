import { cpSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { scratchFolder } from "@pugi/testkit/scratch";
import { TestUi } from "@pugi/testkit/screen";
import { widthOf } from "@pugi/toolkit/terminal/width";
import { describe, expect, test } from "vitest";
import { Project } from "./project.ts";

async function afterOneTurn() {
  const project = Project.create({ a: "1\n2\n", "src/b": "b\n", "src/c": "c\n" });
  const id = await project.turn("Tidy up", { a: "1\n3\n4\n", "src/b": null, "src/d": "d\n" });
  return { project, id };
}

describe("restore", () => {
  test("without a terminal it shows every file with its line counts, and needs --yes", async () => {
    const { project, id } = await afterOneTurn();
    const before = project.picture();
    const { exitCode, text } = await project.run(["restore", id.slice(0, 5)]);
    expect(exitCode).toBe(1);
    expect(text.split("\n")).toEqual([
      expect.stringMatching(/^Restoring \w+ \(.*, before "Tidy up"\) would change 3 files:$/),
      "  modify  a      +1 -2",
      "  create  src/b  +1 -0",
      "  delete  src/d  +0 -1",
      "Nothing was changed. Add --yes to do this.",
    ]);
    expect(project.picture()).toEqual(before);

    await project.restore(id);
    expect((await project.run(["undo"])).exitCode).toBe(1);
    expect(project.read("a")).toBe("1\n2\n");
  });

  test("takes chosen files and folders, named from the working folder", async () => {
    const { project, id } = await afterOneTurn();
    await project.run(["restore", id, "b", "--yes"], { cwd: project.path("src") });
    expect(Object.keys(project.picture())).toEqual(["a", "src", "src/b", "src/c", "src/d"]);
    await project.restore(id, project.path("src/"));
    expect(Object.keys(project.picture())).toEqual(["a", "src", "src/b", "src/c"]);
    expect(project.read("a")).toBe("1\n3\n4\n");
  });

  test("takes a full path that leads through a link to the project", async () => {
    const { project, id } = await afterOneTurn();
    const alias = join(scratchFolder("alias"), "project");
    symlinkSync(project.root, alias, "junction");
    await project.restore(id, join(alias, "src", "b"));
    expect(project.read("src/b")).toBe("b\n");
  });

  test("names what is wrong with its operands", async () => {
    const { project, id } = await afterOneTurn();
    const faults = [
      [[], "No checkpoint was named"],
      [[""], 'has no checkpoint ""'],
      [["xyz"], 'has no checkpoint "xyz"'],
      [[id, ""], "is not a path in"],
      [[id, "../elsewhere"], "is not a path in"],
      [[id, "typo"], "typo is neither in the checkpoint nor on the disk"],
    ] as const;
    for (const [operands, fault] of faults) {
      const result = await project.run(["restore", ...operands, "--yes"]);
      expect(result).toMatchObject({ exitCode: 2, text: expect.stringContaining(fault) });
    }
  });

  test("refuses a path that no checkpoint holds, which would otherwise pass for unchanged", async () => {
    const project = Project.create({ ".gitignore": "*.env\nbuild", "src/a": "old" });
    project.sh("resize 2 old.env; git init -q nested");
    const id = await project.checkpoint();
    project.sh("echo new | tee old.env new.env src/a nested/n; mkdir build; : > build/out");
    const before = project.picture();
    const faults = {
      ".git": ".git is git's own",
      ".git/HEAD": ".git/HEAD is git's own",
      "old.env": "does not hold old.env (ignored)",
      "build/out": "does not hold build/out (ignored)",
      "new.env": "does not hold new.env (ignored)",
      "nested/.git": "nested/.git is git's own",
    };
    for (const [path, fault] of Object.entries(faults)) {
      const result = await project.run(["restore", id, "src", path, "--yes"]);
      expect(result).toMatchObject({ exitCode: 2, text: expect.stringContaining(fault) });
    }
    expect(project.picture()).toEqual(before);
  });

  test("refuses a path that is reached through a link", { tags: "unix" }, async () => {
    const project = Project.create({ "src/a": "old" });
    project.sh("ln -s src link");
    const id = await project.checkpoint();
    project.write({ "src/a": "new" });
    const result = await project.run(["restore", id, "src", "link/a", "--yes"]);
    const text = expect.stringContaining("link/a is reached through a link");
    expect(result).toMatchObject({ exitCode: 2, text });
    expect(project.read("src/a")).toBe("new");
  });

  test("waits for a busy agent", async () => {
    const { project, id } = await afterOneTurn();
    const agent = { isBusy: async () => true, async send() {} };
    expect((await project.run(["restore", id, "--yes"], { agent })).text).toContain(
      "still working",
    );
    expect(project.read("a")).toBe("1\n3\n4\n");
  });

  test("leaves and names a file that the preview did not show, and restores the rest", async () => {
    const { project, id } = await afterOneTurn();
    const ui = new TestUi();
    const command = project.run(["restore", id], { ui });
    await ui.waitFor("Restore 3 files");
    project.write({ "src/c": "typed meanwhile" });
    await ui.choose("Restore 3 files");
    expect((await command).text).toContain("src/c (changed after the preview)");
    expect([project.read("src/c"), project.read("a")]).toEqual(["typed meanwhile", "1\n2\n"]);
  });

  test("leaves the paths of the keep option", async () => {
    const { project, id } = await afterOneTurn();
    const { text } = await project.run(["restore", id, "--yes"], { options: { keep: ["./src/"] } });
    expect(text).toContain("src (kept on request)");
    expect(Object.keys(project.picture())).toEqual(["a", "src", "src/c", "src/d"]);
    expect((await project.run(["status"], { options: { keep: ["*.md"] } })).text).toContain(
      "no wildcard",
    );
  });
});

describe("changes outside a turn", () => {
  async function marks(project: Project, id: string) {
    const { files } = await project.json("show", id);
    return Object.fromEntries(files.map(({ path, outsideTurn }) => [path, outsideTurn]));
  }

  test("are marked, and can be kept", async () => {
    const project = Project.create({ shared: "0" });
    const id = await project.turn("one", { agent: "1", shared: "1" });
    project.write({ "notes/mine": "by hand", shared: "by hand" });
    await project.turn("two", { agent: "2" });
    project.write({ later: "by hand" });
    expect(await marks(project, id)).toEqual({
      agent: "no",
      later: "yes",
      "notes/mine": "yes",
      shared: "yes",
    });

    await project.json("restore", id, "--keep-outside", "--yes");
    expect(Object.keys(project.picture())).toEqual(["later", "notes", "shared", "notes/mine"]);
  });

  test("are in doubt after a turn that never ended", async () => {
    const project = Project.create({ a: "0" });
    const id = await project.turn("interrupted", { a: "1" }, { ends: false });
    await project.turn("next", { b: "1" });
    expect(await marks(project, id)).toEqual({ a: "maybe", b: "no" });
  });

  test("include, for an undo, the turns that came after its restore", async () => {
    const project = Project.create({ a: "0" });
    await project.restore(await project.turn("one", { a: "1" }));
    await project.turn("two", { later: "1" });
    expect((await project.run(["undo"])).text).toMatch(
      /a +\+1 -1\n.*later .*! changed by a turn after the restore/,
    );
    await project.json("undo", "--keep-outside", "--yes");
    expect([project.read("a"), project.read("later")]).toEqual(["1", "1"]);
  });

  test("do not include what a restore wrote", async () => {
    const { project, id } = await afterOneTurn();
    const { undoId } = await project.restore(id);
    project.write({ "src/c": "by hand" });
    expect(await marks(project, undoId)).toEqual({
      a: "no",
      "src/b": "no",
      "src/c": "yes",
      "src/d": "no",
    });
  });
});

test("list gives each turn with its prompt and its changed files, newest first", async () => {
  const { project, id } = await afterOneTurn();
  await project.json("checkpoint", "-m", "before \x1b[31mlunch");
  const rows = (await project.run(["list"])).text.split("\n");
  expect(rows).toEqual([
    expect.stringMatching(/^\d{4}-\d\d-\d\d, branch main$/),
    expect.stringMatching(/ {2}before ␛\[31mlunch$/),
    expect.stringMatching(/^\d{4}-\d\d-\d\d, branch main, session session$/),
    expect.stringMatching(`^  ${id}  [\\d:]{8}  before "Tidy up"$`),
    expect.stringMatching(/^ +then changed a, b and 1 more$/),
  ]);
  const { checkpoints } = await project.json("list");
  expect(checkpoints.map(({ moment }) => moment)).toEqual(["manual", "after", "before"]);
  expect(checkpoints[2]).toMatchObject({ id, label: "Tidy up", files: ["a", "src/b", "src/d"] });
});

test("list fits 80 columns, whatever the prompts and names", async () => {
  const project = Project.create({ a: "a" });
  await project.turn("Rewrite 日本語 ".repeat(20), { ["long-name-".repeat(12)]: "" });
  const rows = (await project.run(["list"])).text.split("\n");
  expect(Math.max(...rows.map(widthOf))).toBe(80);
});

test("a link that became a file is called that", { tags: "unix" }, async () => {
  const project = Project.create({ a: "a", b: "b" });
  project.sh("ln -s a link");
  const id = await project.checkpoint();
  project.sh("rm link b; echo x > link; ln -s a b");
  expect((await project.run(["show", id])).text).toMatch(/b +link to file\n.*link +file to link$/);
});

test("show --patch adds the diff, with hostile text made visible", async () => {
  const project = Project.create({ a: "old\n" });
  const id = await project.turn("go", { a: "\x1b]0;title\x07\n" });
  const { text } = await project.run(["show", id, "--patch"]);
  expect(text).toContain("-␛]0;title␇\n+old");
  expect((await project.json("show", id, "--patch")).patch).toContain("-\x1b]0;title\x07\n+old");
});

test("show makes a line break in a name visible", { tags: "unix" }, async () => {
  const project = Project.create({ a: "old\n" });
  const id = await project.turn("go", { "line\nbreak": "" });
  expect((await project.run(["show", id, "--patch"])).text).toContain("delete  line␊break");
});

test("checkpoint and status name what a cap leaves out", async () => {
  const project = Project.create({ ".gitignore": "*.log" });
  project.sh("resize 11 dump.sql; : > quiet.log");
  expect((await project.run(["checkpoint"])).text).toMatch(
    /Left out:\n {2}dump.sql \(untracked and over 10 MiB\)$/,
  );
  const status = await project.json("status");
  expect(status).toMatchObject({
    checkpoints: 1,
    skipped: [{ path: "dump.sql", reason: "large" }],
  });
  expect(status.bytes).toBeLessThan(100_000);
});

test("undo and finish say when there is nothing to do", async () => {
  const project = Project.create();
  expect(await project.run(["undo", "--yes"])).toMatchObject({
    exitCode: 1,
    text: expect.stringContaining("nothing to undo"),
  });
  expect(await project.run(["finish"])).toMatchObject({
    exitCode: 1,
    text: "No restore was interrupted here.",
  });
});

test("prune obeys the options, and never takes the way back", async () => {
  const project = Project.create({ a: "0" });
  const id = await project.checkpoint();
  project.write({ a: "1" });
  await project.checkpoint();
  project.write({ a: "2" });
  await project.restore(id);

  const options = { keepDays: 0, maxStoreMegabytes: 0 };
  expect((await project.run(["prune"], { options })).text).toContain(
    "Removed 1 checkpoint and kept 2.",
  );
  await project.undo();
  expect(project.read("a")).toBe("2");
});

test("the home folder and the folders above it are refused", async () => {
  const home = new Project(homedir());
  for (const cwd of [home.root, home.path("..")]) {
    const result = await home.run(["checkpoint"], { cwd });
    expect(result).toMatchObject({ exitCode: 3, text: expect.stringContaining("home folder") });
  }
});

describe("a project that has moved", () => {
  test("keeps its checkpoints after a rename", async () => {
    const old = Project.create({ a: "old" });
    const id = await old.turn("edit", { a: "new" });
    const moved = new Project(join(scratchFolder("moved"), "renamed"));
    renameSync(old.root, moved.root);
    await moved.restore(id);
    expect(moved.read("a")).toBe("old");
  });

  test("is told where they are after a copy, and takes no other folder's", async () => {
    const old = Project.create({ a: "old" });
    await old.checkpoint();
    const { root } = await old.store();
    const copy = new Project(join(scratchFolder("moved"), basename(old.root)));
    cpSync(old.root, copy.root, { recursive: true });
    rmSync(old.root, { recursive: true });
    expect((await copy.run(["list"])).text).toContain(
      `If this project was ${old.root}, its checkpoints are in ${root}`,
    );
  });
});
