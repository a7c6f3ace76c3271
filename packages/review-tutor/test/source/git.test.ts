import { chmodSync, symlinkSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { linesOf } from "../../src/change/lines.ts";
import { findRepository } from "../../src/helpers/git/repository.ts";
import { isCheckedOut } from "../../src/source/checkout.ts";
import { readSource } from "../../src/source/read.ts";

async function read({ root }, source) {
  return readSource({ root, repository: await findRepository(root) }, source);
}

function changedLines({ files }) {
  return files.flatMap((file) =>
    linesOf(file).flatMap(({ sign, text }) => (sign === " " ? [] : `${file.path} ${sign}${text}`)),
  );
}

test("worktree has staged, unstaged and untracked changes; staged has only the first", async () => {
  const repository = createRepository({ a: "1\n", b: "1\n" });
  repository.write({ a: "2\n", b: "3\n", "日本.txt": "4\n" });
  repository.git("add", "a");
  repository.git("config", "diff.noprefix", "true");
  expect(changedLines(await read(repository, "staged"))).toEqual(["a -1", "a +2"]);
  expect(changedLines(await read(repository, " worktree "))).toEqual([
    "a -1",
    "a +2",
    "b -1",
    "b +3",
    "日本.txt +4",
  ]);
});

test("a repository with no commit, and a first commit, are compared with nothing", async () => {
  const repository = createRepository();
  repository.write({ a: "1\n" });
  expect(changedLines(await read(repository, "worktree"))).toEqual(["a +1"]);
  const head = repository.commit("Begin\n\nBecause.");
  const commit = await read(repository, "HEAD");
  expect(commit).toMatchObject({ kind: "commit", title: "Begin", description: "Because.", head });
  expect(changedLines(commit)).toEqual(["a +1"]);
});

test("three dots compare with the merge base, and two with the tip", async () => {
  const repository = createRepository({ a: "1\n" });
  repository.git("branch", "topic");
  repository.commit("On main", { main: "m\n" });
  repository.git("switch", "--quiet", "topic");
  repository.commit("On topic", { topic: "t\n" });
  expect(changedLines(await read(repository, "main...topic"))).toEqual(["topic +t"]);
  expect(changedLines(await read(repository, "main..."))).toEqual(["topic +t"]);
  expect(changedLines(await read(repository, "main..topic"))).toEqual(["main -m", "topic +t"]);
});

test("says what lines cannot show", { tags: "unix" }, async () => {
  const repository = createRepository({ "run.sh": "x\n", old: "same\n", link: "text\n" });
  repository.write({ old: null, new: "same\n", link: null, "logo.png": new Uint8Array(64) });
  chmodSync(repository.path("run.sh"), 0o755);
  symlinkSync("new", repository.path("link"));
  expect((await read(repository, "worktree")).files).toMatchObject([
    {
      path: "link",
      remark: expect.stringContaining("Symbolic link"),
      size: { added: 1, removed: 1 },
    },
    { path: "logo.png", status: "added", remark: "Binary file" },
    { path: "new", oldPath: "old", status: "renamed" },
    { path: "run.sh", remark: "Mode changed from 100644 to 100755" },
  ]);
});

test("a source that means nothing is an error, never an empty change", async () => {
  const repository = createRepository({ a: "1\n" });
  await expect(read(repository, "mian...HEAD")).rejects.toThrow('"mian" is not a commit');
  await expect(read(repository, "--output=x")).rejects.toThrow("is not a commit");
  await expect(read(repository, "https://github.com/o/r/issues/1")).rejects.toThrow(
    "not the URL of a pull",
  );
  await expect(read({ root: scratchFolder() }, "worktree")).rejects.toThrow(
    "not in a git repository",
  );
});

test("knows whether the checkout is the code under review", async () => {
  const repository = createRepository({ a: "1\n" });
  repository.commit("Second", { a: "2\n" });
  const opened = await findRepository(repository.root);
  const isOnDisk = async (source) => isCheckedOut(opened, await read(repository, source));
  expect([await isOnDisk("HEAD"), await isOnDisk("HEAD~")]).toEqual([true, false]);

  repository.write({ a: "3\n" });
  repository.git("add", "a");
  const earlier = await read(repository, "worktree");
  expect([await isOnDisk("HEAD"), await isOnDisk("staged")]).toEqual([false, true]);

  repository.write({ a: "4\n" });
  expect([await isOnDisk("staged"), await isOnDisk("worktree")]).toEqual([false, true]);
  expect(await isCheckedOut(opened, earlier)).toBe(false);
});
