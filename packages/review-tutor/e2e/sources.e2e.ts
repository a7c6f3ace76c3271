import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { startGitHub } from "@pugi/testkit/github";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, onTestFinished, test } from "vitest";
import { runCli, startTutor } from "./support/cli.ts";
import {
  ask,
  button,
  expectNotes,
  expectSelected,
  expectText,
  lineWith,
  openPage,
  openTab,
  press,
  selectLines,
} from "./support/page.ts";
import { HEAD, PULL_REQUEST, pullRequest } from "./support/pull-request.ts";
import { sampleRepository, sampleTutor } from "./support/sample.ts";
import { gate, openScripted } from "./support/scripted.ts";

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

test.for(["newest", "oldest"])(
  "the %s gh reads a pull request too large for a diff file by file",
  async (gh) => {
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
    await using github = await startGitHub(pullRequest({ pages, changedFiles: 5 }), { gh });
    const { url } = await startTutor(scratchFolder(), [PULL_REQUEST], cleanEnvironment(github.env));
    const page = await openPage(url);
    await lineWith(page, "page two").waitFor();
    const text = await page.getByRole("main").textContent();
    expect(text).toMatch(
      /GitHub left out 2 files.*old\.ts → new\.ts.*page one.*GitHub sent no lines/s,
    );
    expect(github.writes()).toEqual([]);
  },
);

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

test.for(["newest", "oldest"])(
  "the %s gh reads an Enterprise pull request in which a file became a link",
  async (gh) => {
    const repository = createRepository({ f: "text\n" });
    repository.write({ f: null });
    symlinkSync("target", join(repository.root, "f"));
    const [host, diff] = ["git.acme.test", `${repository.git("diff")}\n`];
    const body = "Visible<!-- Describe\nyour change -->, and `<!-- code -->`";
    await using github = await startGitHub(pullRequest({ diff, host, body, changedFiles: 2 }), {
      gh,
    });
    const env = cleanEnvironment({ ...github.env, GH_ENTERPRISE_TOKEN: "enterprise" });
    const page = await openPage(
      (await startTutor(scratchFolder(), [`${host}/acme/gateway/pull/7`], env)).url,
    );
    await page.locator(".overview code", { hasText: "<!-- code -->" }).waitFor();
    expect(await page.locator(".overview").textContent()).not.toMatch(/Describe|left out|2 files/);
    expect(await page.locator(".line code").allTextContents()).toEqual([
      "text",
      expect.stringMatching(/^target/),
    ]);
    expect(new Set(github.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set(["token enterprise"]),
    );
  },
);

test("every tab works on a pull request and on a paste, outside any repository", async () => {
  const repository = sampleRepository();
  repository.git("add", "--all");
  const diff = `${repository.git("diff", "--cached")}\n`;
  await using github = await startGitHub(pullRequest({ diff }));
  const model = await startModelServer(sampleTutor);
  onTestFinished(() => model.close());
  const withPi = await harnessEnvironment(model.url, ["pi"]);
  const env = { ...withPi, ...github.env, PATH: withPi.PATH + delimiter + github.env.PATH };
  const page = await openPage(
    (await startTutor(scratchFolder(), ["www.github.com/acme/gateway/pull/7"], env)).url,
  );

  async function useEveryTab(title) {
    await expectText(page.locator("h1"), title);
    await openTab(page, "Ask");
    await selectLines(page, "const earned");
    await press(page, "c");
    await page.keyboard.insertText(title);
    await ask(page, "Why?");
    await page.getByRole("link", { name: "src/server.ts:12" }).click();
    await expectText(page.locator(".line.selected"), "writeHead(429");
    await openTab(page, "Tour");
    for (const name of ["Plan a tour", "Start"]) await button(page, name).click();
    await expectText(page.locator(".line.selected"), "export function refill");
    const quiz = await openTab(page, "Quiz");
    await button(quiz, "Quiz me").click();
    await quiz.getByLabel("100").check();
    await button(quiz, "Check").click();
    await expectText(quiz, "1 of 2 right");
    await expectNotes(page, title);
    await expectText(await openTab(page, "History"), new RegExp(`${title}.*1 answer · 1 note`));
  }
  await useEveryTab("Smooth bursts");
  await openPasted(page, diff);
  await useEveryTab("Pasted patch");
});

test("the last source chosen stands, and one that fails says so after its dialog has closed", async () => {
  const { page } = await openScripted(() => "");
  async function holdNextOpening() {
    const held = gate();
    await page.route("**/api/open", (route) => held.opened.then(() => route.continue()), {
      times: 1,
    });
    return async () => {
      const answered = page.waitForResponse("**/api/open");
      held.open();
      await answered;
    };
  }
  const finishSlow = await holdNextOpening();
  await openTyped(page, "HEAD");
  await button(page, /Staged changes/).click();
  await expectText(page.getByRole("main"), "Nothing has changed");
  await finishSlow();

  const finishRefresh = await holdNextOpening();
  await button(page, "Read the source again").click();
  await expectText(page.getByRole("banner"), /Staged changes.*Reading the change/);
  await finishRefresh();
  await page.goBack();
  await lineWith(page, "new a").waitFor();

  const finishFailing = await holdNextOpening();
  await openTyped(page, "nope");
  await press(page, "Escape");
  await finishFailing();
  await expectText(page.locator(".toast"), '"nope" is not a commit');
});

test("a blank source, a merge conflict and a deleted source are each told plainly", async () => {
  const repository = createRepository({ a: "base\n" });
  repository.git("checkout", "-b", "other");
  repository.commit("Theirs", { a: "theirs\n" });
  repository.git("checkout", "main");
  repository.commit("Ours", { a: "ours\n" });
  expect(() => repository.git("merge", "other")).toThrow("merge");
  const { page, call } = await openScripted(() => "Fine.", { repository, source: "HEAD" });
  await ask(page, "Why?");
  await expectText(page.locator(".prose"), "Fine.");
  for (const [source, told] of [
    ["  ", "No source was given"],
    ["staged", "a has a merge conflict"],
  ]) {
    await openTyped(page, source);
    await expectText(page.getByRole("dialog"), told);
    await press(page, "Escape");
  }

  await openTyped(page, "other");
  await lineWith(page, "theirs").waitFor();
  await call("forget");
  await page.goBack();
  await expectText(page.locator(".toast"), /^That source was deleted from History\.[^/]*$/);

  await button(page, /Uncommitted changes/).click();
  await lineWith(page, "<<<<<<< HEAD").waitFor();
});

test("a paste waits while its tab is left, and keeps its carriage returns", async () => {
  const { page } = await openScripted(() => "");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const patch = "--- a\n+++ a\n@@ -1,2 +1,2 @@\n-one\r\n+one\n in\rside\n";
  await page.evaluate((text) => navigator.clipboard.writeText(text), patch);
  await page.getByTitle("Switch source").click();
  await button(page, "Paste").click();
  await press(page, "ControlOrMeta+v");
  for (const name of ["History", "Paste", "Open"]) {
    await button(page.getByRole("dialog"), name).click();
  }
  await lineWith(page, "side").waitFor();
  expect(await page.locator(".line code").allTextContents()).toEqual([
    "oneCRLF",
    "oneLF",
    "in␍side",
  ]);
});

test("two servers on one project show each other's answers and marks", async () => {
  const first = await openScripted(() => "From the first, see z.py:1.");
  const second = await openScripted(() => "From the second.", {
    repository: first.repository,
    home: first.home,
  });
  const comeBack = ({ page }) => page.evaluate(() => dispatchEvent(new Event("focus")));
  await ask(first.page, "Why?");
  await button(first.page, "Copy the answer").waitFor();
  await comeBack(second);
  await second.page.getByRole("link", { name: "z.py:1" }).click();
  await expectSelected(second.page, "final");
  await press(second.page, "v");
  await second.page.getByLabel("Follow up").fill("And?");
  await press(second.page, "Enter");
  await expectText(second.page.locator(".thread"), "From the second.");
  await comeBack(first);
  await expectText(first.page.locator(".thread"), "From the second.");
  await expectText(first.page.getByRole("navigation"), "1 of 2 viewed");
});
