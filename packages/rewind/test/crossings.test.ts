import { TestUi } from "@pugi/testkit/screen";
import { describe, expect, test } from "vitest";
import { Project } from "./project.ts";

async function warnings(project, id) {
  return (await project.json("show", id)).warnings.map(({ message }) => message);
}

async function afterSwitch() {
  const project = Project.create({ a: "main" });
  const id = await project.checkpoint();
  project.git("switch", "--quiet", "--create", "feature");
  project.commit("Work", { a: "feature", b: "feature" });
  return { project, id };
}

describe("across branches", () => {
  test("both are named, and Enter alone changes nothing", async () => {
    const { project, id } = await afterSwitch();
    const ui = new TestUi();
    const command = project.run([], { ui });
    await ui.waitFor("on branch main; then changed");
    ui.press("enter");
    expect(await ui.waitFor("taken on branch main, and you are on branch feature")).toContain(
      "› Leave the files",
    );
    await ui.choose("Choose files");
    await ui.waitFor("Restore 0 of 2");
    ui.press("escape");
    await ui.waitFor("› Leave the files");
    ui.press("enter");
    expect((await command).exitCode).toBe(1);
    expect(project.read("a")).toBe("feature");

    expect((await project.run(["restore", id, "--yes"])).text).toContain("taken on branch main");
    expect(project.git("branch", "--show-current")).toBe("feature");
  });

  test("list says where each checkpoint was taken", async () => {
    const { project } = await afterSwitch();
    await project.checkpoint();
    expect((await project.json("list")).checkpoints).toMatchObject([
      { branch: "feature", commit: project.git("rev-parse", "feature") },
      { branch: "main", commit: project.git("rev-parse", "main") },
    ]);
  });
});

test.each([
  ["nothing", "git pack-refs --all; git tag one", []],
  [
    "a commit",
    "git commit -q --allow-empty -m next",
    [/^HEAD has moved from \w{7} to \w{7} since/],
  ],
  [
    "a commit whose ref is then packed",
    "git commit -q --allow-empty -m next; git pack-refs --all",
    [/^HEAD has moved/],
  ],
  ["a detached HEAD", "git switch -q --detach", [/on branch main, and you are on commit \w{7}\./]],
  ["a new branch with no commit", "git checkout -q --orphan fresh", [/you are on branch fresh/]],
  [
    "a switch in a nested repository",
    "git -C sub switch -qc side",
    [/on branch trunk in sub, and you are on branch side/],
  ],
])("a restore says what became of HEAD after %s", async (_, script, expected) => {
  const project = Project.create({ a: "a" });
  project.sh("git pack-refs --all; git init -q -b trunk sub");
  const id = await project.checkpoint();
  project.sh(script);
  expect(await warnings(project, id)).toEqual(expected.map((text) => expect.stringMatching(text)));
});

describe("with two sessions", () => {
  test("the other's finished work is marked and can be kept", async () => {
    const project = Project.create({ a: "0" });
    const id = await project.turn("mine", { a: "1" }, { session: "aaaa1111" });
    await project.turn("theirs", { b: "1" }, { session: "bbbb2222" });

    const { text } = await project.run(["show", id]);
    expect(text).toMatch(/modify {2}a +\+1 -1\n.*delete {2}b .*! changed by another session/);
    expect(text).toContain("The checkpoint is from another session, aaaa1111.");
    expect((await project.run(["list"])).text).toMatch(/session bbbb2222[^]*session aaaa1111/);
    expect((await project.run(["show", id], { session: { id: "aaaa1111" } })).text).not.toContain(
      "is from another",
    );

    await project.json("restore", id, "--keep-outside", "--yes");
    expect([project.read("a"), project.read("b")]).toEqual(["0", "1"]);
  });

  test("what changed while both worked is in doubt", async () => {
    const project = Project.create({ a: "0" });
    const id = await project.turn("mine", { a: "1" }, { session: "a", ends: false });
    await project.turn("theirs", { b: "1" }, { session: "b" });
    await project.turn("mine", { c: "1" }, { session: "a" });
    expect((await project.json("show", id)).files).toMatchObject([
      { path: "a", outsideTurn: "no", otherSession: false },
      { path: "b", outsideTurn: "maybe", otherSession: true },
      { path: "c", outsideTurn: "no", otherSession: false },
    ]);
  });
});
