// The packed plugins on Windows' own Node, under Wine. docs/platforms.md says what that can show.

import { chmodSync, cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { toWindows } from "@pugi/testkit/wine/paths";
import { startWindows } from "@pugi/testkit/wine/windows";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { bySeat, finding, keysFor } from "../../quad-review/test/replies.ts";
import { clientOf } from "../../review-tutor/test/support.ts";
import { undoFix } from "./undone-fix.ts";

const windows = await startWindows();
afterAll(() => windows.close());

const ONE = "one\r\ntwo\r\n";
const EDITED = "one\r\nthree\r\n";

/** A checkout as Git for Windows makes it, and a way to run a plugin in it. */
function createProject() {
  const repository = createRepository();
  const settings = { autocrlf: "true", fileMode: "false", ignoreCase: "true", symlinks: "false" };
  for (const [name, value] of Object.entries(settings)) {
    repository.git("config", `core.${name}`, value);
  }
  repository.commit("Start", { "src/a.ts": ONE, "src/b é.ts": ONE, "docs/old.md": ONE });

  async function run(name, args, { folder = "", exitCode = 0, ...rest } = {}) {
    const bin = join((await packPlugin(name)).folder, "dist", "bin.js");
    const result = await windows.node(bin, args, { cwd: repository.path(folder), ...rest });
    expect(result.exitCode, result.stdout + result.stderr).toBe(exitCode);
    return result.stdout || result.stderr;
  }
  const json = async (name, args, options) =>
    JSON.parse(await run(name, [...args, "--format", "json"], options));
  return { repository, run, json };
}

test("rewind restores a path with backslashes, then everything, and undoes that", async () => {
  const { repository, run, json } = createProject();
  const { id } = await json("rewind", ["checkpoint"]);
  repository.write({ "src/a.ts": EDITED, "src/b é.ts": EDITED, docs: null, "new/c.ts": ONE });
  chmodSync(repository.path("src/b é.ts"), 0o444);
  const contents = () => ["src/a.ts", "src/b é.ts"].map((path) => repository.read(path));

  await run("rewind", ["restore", id, "..\\SRC\\a.ts", "--yes"], { folder: "src" });
  expect(contents()).toEqual([ONE, EDITED]);

  await run("rewind", ["restore", id, "--yes"]);
  expect(contents()).toEqual([ONE, ONE]);
  expect(repository.git("status", "--porcelain")).toBe("");

  await run("rewind", ["undo", "--yes"]);
  expect(contents()).toEqual([ONE, EDITED]);
  expect(["docs", "new/c.ts"].map((path) => existsSync(repository.path(path)))).toEqual([
    false,
    true,
  ]);
});

test.each(["without", "with"])(
  "diff-review shows a change and takes a comment, %s checkpoints",
  async (kind) => {
    const { repository, run } = createProject();
    if (kind === "with") await run("rewind", ["checkpoint"]);
    repository.write({ "src/a.ts": EDITED, "new/c.ts": ONE });

    const patch = await run("diff-review", ["--format", "patch"]);
    expect(patch.match(/^\+\+\+ .*/gm)).toEqual(["+++ b/new/c.ts", "+++ b/src/a.ts"]);
    expect(patch).toMatch(/^ one\r?\n-two\r?\n\+three/m);
    expect(await run("diff-review", ["--format", "patch", "src\\a.ts"])).not.toContain("c.ts");

    await run("diff-review", [
      "comment",
      `${toWindows(repository.path("src/a.ts"))}:2`,
      "Why three?",
    ]);
    expect(await run("diff-review", ["send"])).toMatch(/`src\/a\.ts`, line 2[^]*Why three\?/);
  },
);

test("the offline gate finds a fix that was undone, and leaves nothing for git to show", async () => {
  const { repository, run } = createProject();
  undoFix(repository);
  const output = await run("quad-review", ["--offline"], { folder: "src" });
  expect(output).toMatch(
    /UNDONE FIX src\/total\.ts:2\s+Undoes \w+, "Fix a crash on an empty cart"/,
  );
  expect(repository.git("status", "--porcelain")).toBe(" M src/total.ts");
});

test("the gate asks its models, and blocks on what they find", async () => {
  const { repository, json } = createProject();
  repository.write({ "src/a.ts": EDITED });
  const model = await startModelServer(bySeat({ claude: finding("P0", { file: "src/a.ts" }) }));
  onTestFinished(() => model.close());
  const report = await json("quad-review", [], { env: keysFor(model.url), exitCode: 1 });
  expect(report).toMatchObject({ verdict: "BLOCK", findings: [{ file: "src/a.ts", line: 2 }] });
});

test("plan-mode calls a missing claude missing, and runs none from the repository", async () => {
  const { repository, run } = createProject();
  repository.write({ "claude.cmd": "@echo 2.1.358\r\n" });
  const words = ["--planner", "claude", "--print", "Add a cache"];
  expect(await run("plan-mode", words, { exitCode: 3 })).toMatch(/not (installed|on PATH)/);
  expect(await run("plan-mode", ["check", "ls"], { exitCode: 3 })).toContain(
    "no shell tool on Windows",
  );
});

test("a git.exe in the repository is not taken for git", async () => {
  const { repository, run } = createProject();
  repository.write({ "git.exe": "Not a program", "src/a.ts": EDITED });
  await run("rewind", ["checkpoint"]);
  expect(await run("diff-review", ["--format", "patch"])).toContain("+three");
});

test("the tutor serves a change from the background", async () => {
  const { repository, run } = createProject();
  repository.write({ "src/a.ts": EDITED });
  const output = await run("review-tutor", ["--detach", "--no-open", "worktree"]);
  const { call } = clientOf(/http:\/\/127\.0\.0\.1:\d+\/#token=[\w&=-]+/.exec(output)?.[0]);
  onTestFinished(() => call("quit"));
  expect((await call("input")).files).toMatchObject([{ path: "src/a.ts" }]);
});

test("a skill that was copied alone finds the plugin where npm puts it", async () => {
  const { folder } = await packPlugin("rewind");
  const [skill, npm] = [scratchFolder("skill"), scratchFolder("npm")];
  cpSync(join(folder, "hosts", "skills", "rewind"), skill, { recursive: true });
  const launch = () =>
    windows.node(join(skill, "run.mjs"), ["--version"], { cwd: skill, path: [npm] });
  expect(await launch()).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("not on PATH"),
  });

  cpSync(folder, join(npm, "node_modules", "@pugi", "plugin-rewind"), { recursive: true });
  expect(await launch()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/\d+\.\d+\.\d+/),
  });
});
