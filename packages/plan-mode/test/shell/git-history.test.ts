/**
 * Planners have no shell tool on Windows.
 * @module-tag unix
 */

import { spawnSync } from "node:child_process";
import { existsSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fingerprint, openShell, SECRET } from "./fixture.ts";

describe("files that are off limits, in commits and stashes", () => {
  const settings = "A=1\nB=2\nC=3\nD=4\nE=5\nF=6\nG=7\nH=8\n";
  const local = { "local [1].json": `add ${SECRET}\n`, "conf/mine.txt": `add ${SECRET}!\n` };
  const repository = createRepository({
    ...local,
    ".gitattributes": "* diff\n",
    ".env": `KEY=${SECRET}\n${settings}`,
    "certs/site.pem": `add ${SECRET}\n`,
    "old/secrets.yml": `add: ${SECRET}\n`,
    "conf/shared.txt": "add\n",
    "conf/deep/gone.log": `add ${SECRET}\n`,
    "dist/gone.js": `add ${SECRET}\n`,
    "dist/kept.js": "forced\n",
  });
  repository.git("tag", "first");
  repository.git("rm", "--cached", ...Object.keys(local));
  repository.commit("Tidy up", {
    ".env": null,
    old: null,
    "conf/deep": null,
    "dist/gone.js": null,
    "conf/.gitignore": "*.log\n",
    ".env.example": `KEY=\n${settings}`,
    ".gitignore": "dist/\nlocal*\nmine.txt\n",
  });
  repository.write({ "dist/out.js": `add("${SECRET}");\n` });
  repository.git("stash", "--all");
  repository.git("stash", "apply");
  const shell = openShell(repository.root);
  const blob = repository.git("rev-parse", "first:.env");

  test.each([
    ["git log -p --all", "+add\n"],
    ["git show first", "+add\n"],
    ["git show stash^3", "Binary files"],
    ["git -C conf diff first", "Binary files"],
    ["git grep add first", "shared.txt:add"],
    ["git show first:conf", "mine.txt"],
    ["git log -L1,1:conf/shared.txt", "+add\n"],
    ["git log -L1,1:.env.example", "`.env` held these lines"],
    ["git log -L/nothing/,+1:conf/mine.txt first", "is ignored"],
    ["git show 'first:local [1].json'", "is ignored"],
    ["git show stash^3:dist/out.js", "is ignored"],
    ["cd conf; git cat-file -p first:./mine.txt", "is ignored"],
    ["git blame first -- conf/mine.txt", "is ignored"],
    ["git diff first:conf first:certs", "may hold ignored files"],
    ["git diff first:conf..first:certs", "may hold ignored files"],
    ["git diff first:conf/..", "may hold ignored files"],
    ["git show first:dist/gone.js", "is ignored"],
    ["git show first:conf/deep/gone.log", "is ignored"],
    ["git show 'first^{/S{0}:?}:dist/gone.js'", "is ignored"],
    ["git blame first -- dist/gone.js", "is ignored"],
    ["git show first:dist/kept.js", "forced"],
    ["git log -p -- dist", "+forced"],
    ["git log -p --pickaxe-all -Sforced", "+forced"],
    [`git diff ^${blob} HEAD:conf/shared.txt`, "without a path"],
    [`git show HEAD:v1-g${blob}`, "without a path"],
    ["git grep add first:certs", "search secret files"],
  ])("%s", async (command, expected) => {
    const before = fingerprint(repository.root);
    const output = await shell(command);
    expect(output).toContain(expected);
    expect(output).not.toContain(SECRET);
    expect(fingerprint(repository.root)).toEqual(before);
  });

  test.each([
    `git log --all -S${SECRET}`,
    `git log --all -G${SECRET}`,
    `git log --follow -S${SECRET} --no-textconv -- .env`,
    "git log --pickaxe-regex -S'KEY=[a-z]'",
    `git diff --name-only -S${SECRET} first`,
  ])("%s confirms no guess", async (command) => {
    expect(await shell(command)).toBe("[No output]");
  });

  test("stay hidden in a linked work tree", async () => {
    const linked = join(scratchFolder(), "linked");
    repository.git("worktree", "add", "--detach", linked, "first");
    const output = await openShell(linked)("git show -- certs conf/shared.txt");
    expect(output).toMatch(/Binary files[^]*\+add\n/);
    expect(output).not.toContain(SECRET);
  });
});

test("a submodule's filters do not run, and its history can be read", async () => {
  const inner = createRepository({ a: "text\n", ".gitattributes": "a filter=spy\n" });
  const repository = createRepository({ "README.md": "" });
  const marker = join(scratchFolder(), "ran");
  repository.git("-c", "protocol.file.allow=always", "submodule", "add", inner.root, "inner");
  repository.git("config", "submodule.inner.ignore", "none");
  repository.git("-C", "inner", "config", "filter.spy.clean", `touch ${marker}; cat`);
  utimesSync(repository.path("inner/a"), 1, 1);

  const output = await openShell(repository.root)(
    "git status && git diff HEAD && git diff-files && git -C inner diff && git -C inner show",
  );
  expect(output).toMatch(/\+text\n$/);
  expect(existsSync(marker)).toBe(false);
});

test("a search of the history starts no converter that the settings name", async () => {
  const repository = createRepository({
    a: "text\n",
    b: "text\n",
    ".gitattributes": "a diff=spy\n",
  });
  symlinkSync("text", repository.path("link"));
  repository.commit("Link", {});
  const marker = join(scratchFolder(), "ran");
  for (const driver of ["spy", "default"]) {
    repository.git("config", `diff.${driver}.textconv`, `touch ${marker}; cat`);
  }
  expect(await openShell(repository.root)("git log -Stext --format=%s")).toBe("Link\nStart\n");
  expect(existsSync(marker)).toBe(false);
});

test("of deleted files, the history hides just those that git would ignore", async () => {
  const names = ["a", "b.log", "c d", "#e", '"f"', "[g]", "h "];
  const paths = ["", "x/", "x/y/", "a.d/", "[z]/"].flatMap((folder) =>
    names.map((name) => folder + name),
  );
  const repository = createRepository(Object.fromEntries(paths.map((path) => [path, "text\n"])));
  repository.commit("Empty", Object.fromEntries(paths.map((path) => [path, null])));
  const userFile = join(scratchFolder(), "ignore");
  repository.git("config", "core.excludesFile", userFile);

  const patterns = String.raw`a|/a|*.log|y/|/x|x/y|**/y/a|x/**|a/|*.d/|c d  |#e|\#e|"f"|\[g]|h\ |h |x/*/|.gitignore`;
  const ignoreFile = fc
    .array(fc.constantFrom(...patterns.split("|")), { maxLength: 3 })
    .map((lines) => `\uFEFF${lines.join("\r\n")}`);
  const shell = openShell(repository.root);

  await fc.assert(
    fc.asyncProperty(fc.array(ignoreFile, { minLength: 5, maxLength: 5 }), async (texts) => {
      const [user, local, top, inner, odd] = texts;
      writeFileSync(userFile, user);
      repository.write({
        ".git/info/exclude": local,
        ".gitignore": top,
        "x/.gitignore": inner,
        "[z]/.gitignore": odd,
      });
      const ignored = spawnSync("git", ["check-ignore", "-z", "--stdin"], {
        cwd: repository.root,
        input: paths.join("\0"),
        encoding: "utf8",
      }).stdout.split("\0");

      const shown = (await shell("git grep -lz text HEAD~")).split("\0").slice(0, -1);
      const expected = paths.filter((path) => !ignored.includes(path));
      expect(shown.toSorted()).toEqual(expected.map((path) => `HEAD~:${path}`).toSorted());
    }),
    { seed: 8, numRuns: 12 },
  );
});
