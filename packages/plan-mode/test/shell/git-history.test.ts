import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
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
  });
  repository.git("tag", "first");
  repository.git("rm", "--cached", ...Object.keys(local));
  repository.commit("Tidy up", {
    ".env": null,
    old: null,
    ".env.example": `KEY=\n${settings}`,
    ".gitignore": "dist/\nlocal*\nmine.txt\n",
  });
  repository.write({ "dist/out.js": `add("${SECRET}");\n` });
  repository.git("stash", "--all");
  repository.git("stash", "apply");
  const shell = openShell(repository.root);

  test.each([
    ["git log -p --all", "+add\n"],
    ["git show first", "+add\n"],
    ["git show stash^3", "Binary files"],
    ["git -C conf diff first", "Binary files"],
    ["git grep add first", "shared.txt:add"],
    ["git show first:conf", "mine.txt"],
    ["git log -L1,1:conf/shared.txt", "+add\n"],
    ["git log -L1,1:.env.example", "`.env` held these lines"],
    ["git log -L1,1:conf/mine.txt first", "held these lines"],
    ["git show 'first:local [1].json'", "is ignored"],
    ["git show stash^3:dist/out.js", "is ignored"],
    ["cd conf; git cat-file -p first:./mine.txt", "is ignored"],
    ["git blame first -- conf/mine.txt", "is ignored"],
    ["git diff first:conf first:certs", "holds ignored files"],
    ["git grep add first:certs", "search secret files"],
  ])("%s", async (command, expected) => {
    const before = fingerprint(repository.root);
    const output = await shell(command);
    expect(output).toContain(expected);
    expect(output).not.toContain(SECRET);
    expect(fingerprint(repository.root)).toEqual(before);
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
