import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { TestUi } from "@pugi/testkit/screen";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { Project } from "../project.ts";

const BIN = join(import.meta.dirname, "../../src/bin.ts");
const FAULT = new URL("../fault.ts", import.meta.url).href;

function runWithFault(project: Project, fault: string, words: string[]) {
  const options = { cwd: project.root, env: { FAULT: fault }, reject: false };
  return execaNode(BIN, words, { ...options, nodeOptions: ["--import", FAULT] });
}

/** A restore of three files that stops at the second. */
async function interrupt(kind: "kill" | "full") {
  const project = Project.create({ ".gitignore": ".rewind-*", a: "old a", b: "old b", c: "old c" });
  const old = project.picture();
  const id = await project.checkpoint();
  project.write({ a: "new a", b: "new b", c: "new c", added: "new" });
  const edited = project.picture();
  const git = project.gitState();

  const run = await runWithFault(project, `${kind}:2:${project.root}`, ["restore", id, "--yes"]);
  expect(["a", "b", "c"].map((name) => project.read(name))).toEqual(["old a", "new b", "new c"]);
  expect(project.gitState()).toEqual(git);
  return { project, run, old, edited };
}

test("after a kill, every run says so, and finishing keeps the first undo point", async () => {
  const { project, run, old, edited } = await interrupt("kill");
  // Windows has no signals, and gives a killed process this exit code.
  expect(run).toMatchObject(process.platform === "win32" ? { exitCode: 1 } : { signal: "SIGKILL" });
  expect((await project.run(["list"])).notes.join()).toContain("A restore was interrupted");
  const notes: string[] = [];
  await plugin.hooks?.sessionStart?.(project.host("next", { note: (text) => notes.push(text) }));
  expect(notes.join()).toContain("rewind finish");

  await project.json("finish", "--yes");
  expect(project.picture()).toEqual(old);
  expect((await project.json("status")).interrupted).toBe(false);
  await project.undo();
  expect(project.picture()).toEqual(edited);
  await project.expectValidStore();
});

test("after a full disk, the cause is named, and the picker offers to undo", async () => {
  const { project, run, edited } = await interrupt("full");
  expect(run.exitCode).toBe(3);
  expect(run.stderr).toMatch(/stopped part way.*no space left[^]*rewind finish/);

  const ui = new TestUi();
  const command = project.run([], { ui });
  await ui.choose("Undo it");
  await ui.choose("Restore 2 files");
  expect((await command).exitCode).toBe(0);
  expect(project.picture()).toEqual(edited);
  expect((await project.json("status")).interrupted).toBe(false);
});

test("a kill while the store is written harms nothing, and the next session sweeps up", async () => {
  const project = Project.create({ a: "a" });
  project.sh("git init -q nested; echo b > b; echo c > c");
  const before = project.picture();
  const { root, gitDir } = await project.store();
  const tempFiles = () => readdirSync(gitDir).filter((name) => name.endsWith(".tmp"));

  await runWithFault(project, `kill:2:${root}`, ["checkpoint"]);
  expect(project.picture()).toEqual(before);
  expect(tempFiles()).toHaveLength(1);
  expect((await project.json("list")).checkpoints).toEqual([]);

  await plugin.hooks?.sessionStart?.(project.host());
  expect(tempFiles()).toEqual([]);
  project.write({ b: null });
  await project.restore((await project.json("list")).checkpoints[0].id);
  expect(project.picture()).toEqual(before);
  expect(existsSync(project.path("nested/.git/HEAD"))).toBe(true);
});

test("a file that cannot be written is named, and the rest is restored", async () => {
  const project = Project.create({ a: "old a", b: "old b", c: "old c" });
  const id = await project.checkpoint();
  project.write({ a: "new a", b: "new b", c: "new c" });
  const edited = project.picture();

  const run = await runWithFault(project, `denied:2:${project.root}`, ["restore", id, "--yes"]);
  expect(run.exitCode).toBe(3);
  expect(run.stdout).toMatch(
    /^Restored 2 files[^]*Could not be restored:\n {2}b \(permission denied\)/,
  );
  expect(["a", "b", "c"].map((name) => project.read(name))).toEqual(["old a", "new b", "old c"]);
  await project.undo();
  expect(project.picture()).toEqual(edited);
});
