import { cleanEnvironment } from "@pugi/testkit/environment";
import { startGitHub } from "@pugi/testkit/github";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { runCli, startTutor } from "./support/cli.ts";
import { button, expectText, lineWith, openPage, openTab } from "./support/page.ts";
import { HEAD, PULL_REQUEST, pullRequest } from "./support/pull-request.ts";

const DIFF =
  "diff --git a/pr.ts b/pr.ts\n--- a/pr.ts\n+++ b/pr.ts\n@@ -1 +1 @@\n-old\n+in the PR \x1b[0m\n";

async function openTyped(page, source) {
  await page.getByTitle("Switch source").click();
  await page.getByRole("textbox", { name: "Source" }).fill(source);
  await page.keyboard.press("Enter");
}

async function openPasted(page, text, name) {
  await page.getByTitle("Switch source").click();
  await button(page, "Paste").click();
  await page.getByLabel("Code or patch").fill(text);
  if (name) await page.getByLabel("File name").fill(name);
  await button(page, "Open").click();
}

test("one page goes through every source, and back through its history", async () => {
  const repository = createRepository({ a: "first\n" });
  repository.commit("The second commit", { b: "second\n" });
  repository.commit("The third commit", { c: "third\n" });
  repository.write({ d: "staged\n", e: "untracked\n" });
  repository.git("add", "d");
  await using github = await startGitHub(pullRequest({ diff: DIFF, body: "It **smooths** them." }));
  const { url } = await startTutor(repository.root, [], cleanEnvironment(github.env));
  const page = await openPage(url);
  const expectLines = (...lines) =>
    expect
      .poll(() => page.locator(".line code").allTextContents(), { timeout: 45_000 })
      .toEqual(lines);

  await expectLines("staged", "untracked");
  repository.write({ e: "edited\n" });
  await button(page, "Read the source again").click();
  await expectLines("staged", "edited");

  await page.getByTitle("Switch source").click();
  await button(page, /Staged changes/).click();
  await expectLines("staged");
  await page.getByTitle("Switch source").click();
  await button(page, /The second commit/).click();
  await expectLines("second");
  await openTyped(page, "HEAD~2...HEAD");
  await expectLines("second", "third");

  await openTyped(page, `${PULL_REQUEST}/files#diff-1`);
  await expectLines("old", "in the PR ␛[0m");
  await expectText(page.locator(".overview strong"), "smooths");
  const link = page.getByRole("link", { name: "on GitHub" });
  expect(await link.getAttribute("href")).toBe(`${PULL_REQUEST}/commits/${HEAD}`);
  expect(github.writes()).toEqual([]);

  await openPasted(page, "def f():\n    return 1\n", "f.py");
  await expectText(page.locator(".syntax-keyword"), "def");
  await openPasted(page, "@@ -1 +1 @@\n-before\n+after");
  await expectLines("before", "after");
  await page.reload();
  await expectLines("before", "after");
  await page.goBack();
  await expectLines("def f():", "    return 1");

  await openTyped(page, "nope");
  await expectText(page.getByRole("dialog"), '"nope" is not a commit');
  await page.keyboard.press("Escape");
  const history = await openTab(page, "History");
  await button(history, /Uncommitted changes/)
    .last()
    .click();
  await expectLines("staged", "untracked");
  const forgetters = button(page, "Forget this source");
  await expect.poll(() => forgetters.count(), { timeout: 30_000 }).toBe(8);

  page.on("dialog", (question) => question.accept());
  await forgetters.first().click();
  await expect.poll(() => forgetters.count(), { timeout: 30_000 }).toBe(7);
  await forgetters.last().click();
  await page.getByRole("heading", { name: "What would you like to understand?" }).waitFor();
});

test("where nothing has changed, the page offers the other sources", async () => {
  const page = await openPage((await startTutor(createRepository({ a: "first\n" }).root)).url);
  await expectText(page.getByRole("main"), "Nothing has changed");
  await button(page, /Start/).click();
  await lineWith(page, "first").waitFor();
});

test("a pull request too large for a diff is read file by file, and what is missing is said", async () => {
  const pages = [
    [
      {
        filename: "new.ts",
        previous_filename: "old.ts",
        status: "renamed",
        patch: "@@ -1 +1 @@\n-a\n+page one",
      },
    ],
    [
      { filename: "two.ts", status: "added", patch: "@@ -0,0 +1 @@\n+page two" },
      { filename: "z.bin", status: "modified" },
    ],
  ];
  await using github = await startGitHub(pullRequest({ pages, changedFiles: 5 }));
  const { url } = await startTutor(scratchFolder(), [PULL_REQUEST], cleanEnvironment(github.env));
  const page = await openPage(url);
  await lineWith(page, "page two").waitFor();
  const text = await page.getByRole("main").textContent();
  expect(text).toMatch(
    /GitHub left out 2 files.*old\.ts → new\.ts.*page one.*GitHub sent no lines/s,
  );
  expect(github.writes()).toEqual([]);
});

test("a pull request that moves while it is read is refused, as is one with no login", async () => {
  await using github = await startGitHub(
    pullRequest({ diff: DIFF, heads: [HEAD, "c".repeat(40)] }),
  );
  const run = (env) => runCli(scratchFolder(), [PULL_REQUEST, "--no-open"], cleanEnvironment(env));
  expect(await run(github.env)).toMatchObject({
    exitCode: 3,
    stdout: "",
    stderr: expect.stringContaining("got a new commit while it was read. Try again."),
  });
  expect((await run({ ...github.env, GH_TOKEN: "" })).stderr).toContain("gh auth login");
});
