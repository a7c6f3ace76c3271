import { chmodSync } from "node:fs";
import { join } from "node:path";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, onTestFinished, test, vi } from "vitest";
import { openRepository } from "../../src/git/repository.ts";

test("a repository's folders are absolute, from a subfolder of a linked worktree too", async () => {
  const repo = createRepository({ "src/a.ts": "a\n" });
  const root = join(scratchFolder(), "linked");
  repo.git("worktree", "add", "--quiet", "--detach", root);
  expect(await openRepository(join(root, "src"))).toMatchObject({
    root,
    gitDir: repo.path(".git/worktrees/linked"),
    commonDir: repo.path(".git"),
  });
});

test(
  "a git that prints a flag back, as 2.30 does, is refused by its version",
  { tags: "unix" },
  async () => {
    const folder = scratchFolder();
    const script = `case "$*" in *version) echo git version 2.30.2;; *) echo --path-format=absolute;; esac`;
    writeFiles(folder, { git: `#!/bin/sh\n${script}\n` });
    chmodSync(join(folder, "git"), 0o755);
    vi.stubEnv("PATH", folder);
    onTestFinished(() => vi.unstubAllEnvs());
    await expect(openRepository(folder)).rejects.toMatchObject({
      message: "The git on PATH is too old (git version 2.30.2).",
      next: "Install git 2.31 or later.",
    });
  },
);
