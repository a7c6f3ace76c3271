import { delimiter, join } from "node:path";
import { cleanEnvironment, SYSTEM_PATH } from "@pugi/testkit/environment";
import { packPlugin } from "@pugi/testkit/pack";
import { PROGRAM_CACHE } from "@pugi/testkit/programs";
import { createRepository } from "@pugi/testkit/repository";
import { execa } from "execa";
import { expect, test } from "vitest";
import { undoFix } from "./undone-fix.ts";

/** A changed repository, and a way to run a plugin in it with that release of git. */
async function withGit(release: string) {
  const repository = createRepository({ "README.md": "Shop\n" });
  undoFix(repository);
  const PATH = [join(PROGRAM_CACHE, `git-${release}`, "bin"), SYSTEM_PATH].join(delimiter);
  const options = { cwd: repository.root, env: cleanEnvironment({ PATH }), extendEnv: false };
  expect((await execa("git", ["version"], options)).stdout).toContain(release);

  async function run(name: string, ...words: string[]) {
    const bin = join((await packPlugin(name)).folder, "dist", "bin.js");
    return execa(process.execPath, [bin, ...words], { ...options, reject: false });
  }
  return { repository, run };
}

test("with git 2.31, the gate and diff-review do their main jobs", async () => {
  const { repository, run } = await withGit("2.31");
  expect((await run("quad-review", "--offline")).stdout).toContain("UNDONE FIX src/total.ts:2");

  repository.write({ "README.md": "Edited\n" });
  expect((await run("diff-review", "--format", "patch")).stdout).toContain("-Shop\n+Edited");
});

test.each(["2.31", "2.30"])("with git %s, rewind restores and undoes", async (release) => {
  const { repository, run } = await withGit(release);
  const { id } = JSON.parse((await run("rewind", "checkpoint", "--format", "json")).stdout);
  repository.write({ "README.md": "Edited\n" });
  await run("rewind", "restore", id, "--yes");
  expect(repository.read("README.md")).toBe("Shop\n");
  await run("rewind", "undo", "--yes");
  expect(repository.read("README.md")).toBe("Edited\n");
});

test.each([
  ["quad-review", "--offline"],
  ["diff-review", "--format", "patch"],
  ["plan-mode", "check", "git log"],
  ["review-tutor", "--no-open", "worktree"],
])("%s refuses git 2.30, and names the release that it needs", async (name, ...words) => {
  const { run } = await withGit("2.30");
  expect(await run(name, ...words)).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("too old (git version 2.30.2). Install git 2.31 or later."),
  });
});
