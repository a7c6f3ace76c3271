import { rmSync } from "node:fs";
import { join } from "node:path";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { editedRepository, gate, run, setEnv } from "../scene.ts";

/** main has moved on since `feature` left it; the checkout has staged and untracked work too. */
function diverged() {
  const repo = createRepository({ "base.ts": "base\n" });
  const fork = repo.git("rev-parse", "HEAD");
  repo.commit("Newer work on main", { "newer.ts": "newer\n" });
  repo.git("checkout", "--quiet", "-b", "feature", fork);
  repo.commit("First", { "first.ts": "first\n" });
  repo.commit("Second", { "second.ts": "second\n" });
  repo.write({ "staged.ts": "staged\n", "sub/untracked.ts": "untracked\n" });
  repo.git("add", "staged.ts");
  return { repo, fork };
}

async function filesSent(repo, words = [], options = {}) {
  const { prompts } = await gate(repo, [...words, "--dry-run"], options);
  return prompts.flatMap(({ prompt }) =>
    [...prompt.matchAll(/^=== (\S+)/gm)].map((match) => match[1]),
  );
}

test.each([
  [[], "first.ts second.ts staged.ts sub/untracked.ts"],
  [["--cwd", "sub"], "first.ts second.ts staged.ts sub/untracked.ts"],
  [["--base", "HEAD~1"], "second.ts staged.ts sub/untracked.ts"],
  [["--staged"], "staged.ts"],
  [["--staged", "--base", "main"], "first.ts second.ts staged.ts"],
  [["--commit", "HEAD~1"], "first.ts"],
  [["--commit", "main~1"], "base.ts"],
  [["main...feature"], "first.ts second.ts"],
  [["feature...main"], "newer.ts"],
])("%j reviews %s", async (words, files) => {
  expect(await filesSent(diverged().repo, words)).toEqual(files.split(" "));
});

test.each([[[]], [["--base", "main"]], [["main...HEAD"]]])(
  "%j takes no tag for the branch main",
  async (words) => {
    const { repo } = diverged();
    repo.git("tag", "main");
    expect(await filesSent(repo, words)).toContain("first.ts");
  },
);

test("a lone ref is not guessed at", async () => {
  expect(await run(editedRepository(), ["main"])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining("--base REF"),
  });
});

test("the report pins the base and the head", async () => {
  const { repo, fork } = diverged();
  const { text } = await run(repo, ["--offline"]);
  expect(text).toContain(`base ${fork.slice(0, 12)} (merge base with main)`);
  expect(text).toContain(`head ${repo.git("rev-parse", "--short=12", "HEAD")} (working tree)`);
});

test("without origin/main the base is the remote's default branch", async () => {
  const origin = createRepository({ "a.ts": "a\n" });
  origin.git("branch", "--move", "trunk");
  const repo = origin.clone();
  repo.commit("Local", { "b.ts": "b\n" });
  expect((await gate(repo, ["--offline"])).base.name).toBe("merge base with origin/trunk");
});

test("a linked worktree and a repository without commits work", async () => {
  const root = join(scratchFolder(), "linked");
  diverged().repo.git("worktree", "add", "--quiet", "--detach", root, "feature");
  expect(await filesSent({ root })).toEqual(["first.ts", "second.ts"]);

  const unborn = createRepository();
  unborn.write({ "a.ts": "a\n" });
  expect(await gate(unborn)).toMatchObject({ verdict: "PASS", nothingToReview: false });
});

test("in CI the change is HEAD against the pull request's base", async () => {
  const { repo } = diverged();
  const folder = scratchFolder();
  const event = { pull_request: { number: 7, base: { sha: repo.git("rev-parse", "HEAD~1") } } };
  writeFiles(folder, { "event.json": JSON.stringify(event) });
  setEnv({ CI: "true", GITHUB_EVENT_PATH: join(folder, "event.json") });
  expect(await filesSent(repo)).toEqual(["second.ts"]);

  repo.git("update-ref", "refs/remotes/origin/release", "main");
  setEnv({ GITHUB_BASE_REF: "release" });
  expect(await filesSent(repo)).toEqual(["first.ts", "second.ts"]);
});

test("a named base that is missing is an error with a fetch that mends it", async () => {
  const repo = diverged().repo.clone("--depth=1", "--branch=feature");
  const { exitCode, text } = await run(repo, ["--offline"], { diffBaseRef: "origin/main" });
  expect(exitCode).toBe(3);

  repo.git(.../`git (fetch [^`]+)`/.exec(text)[1].split(" "));
  expect(await filesSent(repo)).toEqual(["first.ts", "second.ts"]);
});

test.each([[[]], [["--base", "FETCH_HEAD"]], [["--commit", "HEAD"]]])(
  "%j in a clone of depth 1 names the fetch",
  async (words) => {
    const repo = diverged().repo.clone("--depth=1", "--branch=feature");
    repo.git("fetch", "--quiet", "--depth=1", "origin", "main");
    expect(await run(repo, words)).toMatchObject({
      exitCode: 3,
      text: expect.stringContaining("git fetch --unshallow"),
    });
  },
);

test("a diff that git cannot make is an error", async () => {
  const repo = editedRepository();
  const blob = repo.git("rev-parse", "HEAD:a.ts");
  rmSync(repo.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  expect(await run(repo)).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining("git diff-index failed"),
  });
});

test("an empty diff is not called a pass, and fails in CI unless allowed", async () => {
  const repo = createRepository({ "a.ts": "a\n" });
  expect(await run(repo)).toMatchObject({
    exitCode: 0,
    text: expect.stringMatching(/^NOT REVIEWED: nothing to review/),
  });

  setEnv({ CI: "true" });
  repo.write({ "forgotten.ts": "x\n" });
  expect(await gate(repo)).toMatchObject({
    verdict: "INCOMPLETE",
    exitCode: 3,
    notes: [expect.stringContaining("no part of this comparison")],
  });
  expect(await gate(repo, ["--allow-empty"])).toMatchObject({ exitCode: 0, nothingToReview: true });
});
