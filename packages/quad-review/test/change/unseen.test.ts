import { truncateSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { editedRepository, everythingSent, gate, run } from "../scene.ts";

const CLAUDE = ["--reviewers", "claude"];

function withHugeFile(path, base) {
  const repo = editedRepository(base);
  repo.write({ [path]: "" });
  truncateSync(repo.path(path), 3_000_000_000);
  return repo;
}

test("a submodule that moves to another commit is listed", async () => {
  const repo = createRepository({ "a.ts": "a\n" });
  for (const digit of "12") {
    repo.git("update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},lib`);
    repo.git("commit", "--quiet", "--message", "Move lib");
  }
  expect(await gate(repo, ["--commit", "HEAD"])).toMatchObject({
    verdict: "WARN",
    skipped: [{ path: "lib", reason: expect.stringContaining("submodule") }],
  });
});

test("a file in Git LFS is listed, and so is one behind another filter, which hides no code", async () => {
  const repo = editedRepository({ ".gitattributes": "*.py filter=strip\n" });
  repo.git("config", "filter.strip.clean", "sed /output/d");
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;
  repo.write({ "b.py": "run()\noutput\n", "c.sh": `${pointer}steal\n`, "data.csv": pointer });

  expect((await gate(repo, CLAUDE)).skipped).toEqual([
    { path: "data.csv", reason: "Git LFS" },
    { path: "b.py", reason: 'only what the filter "strip" leaves was read' },
  ]);
  expect(everythingSent()).toMatch(/run\(\)[^]*steal/);
});

test.each(["--assume-unchanged", "--skip-worktree"])(
  "an edit to a %s file is listed",
  async (flag) => {
    const repo = editedRepository({ "edited.ts": "one\n", "same.ts": "same\n" });
    repo.git("update-index", flag, "edited.ts", "same.ts");
    repo.write({ "edited.ts": "two\n" });
    expect((await gate(repo, CLAUDE)).skipped).toMatchObject([{ path: "edited.ts" }]);
  },
);

test("what a sparse checkout leaves out is no edit", async () => {
  const repo = editedRepository({ "in/b.ts": "b\n", "out/c.ts": "c\n" });
  repo.git("sparse-checkout", "set", "--cone", "in");
  expect((await gate(repo, CLAUDE)).skipped).toEqual([]);
});

test("a rebase that has commits left is noted", async () => {
  const repo = editedRepository();
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.commit("First");
  repo.commit("Second", { "b.ts": "b\n" });
  expect(() => repo.git("rebase", "--exec", "false", "main")).toThrow("false");
  expect((await gate(repo, CLAUDE)).notes).toContainEqual(expect.stringContaining("A rebase"));
});

test("neither a replace ref nor core.ignoreStat changes what is reviewed", async () => {
  const repo = editedRepository();
  const harmless = repo.commit("Harmless");
  const commit = repo.commit("Harmful", { "b.ts": "steal();\n" });
  repo.git("replace", commit, harmless);
  await gate(repo, [...CLAUDE, "--commit", commit]);
  expect(everythingSent()).toContain("steal();");

  repo.git("config", "core.ignoreStat", "true");
  repo.write({ "new.ts": "untracked();\n" });
  await gate(repo, CLAUDE);
  expect(everythingSent()).toContain("untracked();");
});

test("a file of gigabytes is listed or refused by its size, unread", async () => {
  for (const base of [{}, { "disk.img": "small" }]) {
    expect((await gate(withHugeFile("disk.img", base), CLAUDE)).skipped).toEqual([
      { path: "disk.img", reason: "too large to read, at 3,000,000,000 bytes" },
    ]);
  }
  expect(everythingSent()).toContain("divide(a, 0)");

  const repo = withHugeFile("dump.sql");
  expect(await run(repo)).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining("dump.sql is 3,000,000,000 bytes"),
  });
  expect((await gate(repo, CLAUDE, { ignore: ["*.sql"] })).skipped).toMatchObject([
    { path: "dump.sql" },
  ]);
});
