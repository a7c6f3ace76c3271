import { readFileSync } from "node:fs";
import { DUMMY_KEY, harnessEnvironment } from "@pugi/testkit/model/homes";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { afterAll, expect, test } from "vitest";
import { startTutor } from "./support/cli.ts";
import {
  ask,
  button,
  expectOnScreen,
  expectText,
  exported,
  lineWith,
  openPage,
  openTab,
  selectLines,
} from "./support/page.ts";
import { sampleRepository, sampleTutor } from "./support/sample.ts";

const model = await startModelServer(sampleTutor);
afterAll(() => model.close());

async function openSample(harnesses) {
  const repository = sampleRepository();
  const { url } = await startTutor(
    repository.root,
    [],
    await harnessEnvironment(model.url, harnesses),
  );
  return { repository, url, page: await openPage(url) };
}

test("each real harness reads the repository, keeps what it wrote before that, and remembers its model", async () => {
  const { page, repository } = await openSample(["pi", "claude", "codex"]);
  const before = repository.git("status", "--short", "--ignored");
  const replies = [];
  page.on("response", (response) => {
    if (!response.url().endsWith("/events")) replies.push(response.text().catch(() => ""));
  });
  const picker = (name) => page.getByLabel(name, { exact: true });
  await expectText(page.locator(".harness-status"), "3 of 3 harnesses usable");
  expect(await picker("Harness").locator("option").allTextContents()).toEqual([
    "Pi",
    "Claude Code",
    "Codex",
  ]);
  expect(await picker("Thinking").count()).toBe(0);
  await picker("Model").selectOption("mock/think");
  await picker("Thinking").selectOption("high");
  await picker("Level").selectOption("beginner");
  await page.getByLabel("Language").fill("Français");

  for (const [harness, api] of [
    ["pi", "chat"],
    ["claude", "anthropic"],
    ["codex", "responses"],
  ]) {
    model.play(
      steps(
        {
          text: `${harness} reasons at length.`,
          toolCalls: [{ name: "read", input: { path: "src/server.ts" } }],
        },
        ({ toolResults }) => {
          return `${harness} saw ${/listen\(\d+\)/.exec(toolResults[0])?.[0]}`;
        },
      ),
    );
    await picker("Harness").selectOption(harness);
    await ask(page, "Which port?");
    const saved = page.locator(".thread", { has: button(page, "Copy the answer") });
    await expectText(saved, `${harness} reasons at length.${harness} saw listen(8080)`);
    const request = model.requests.at(-1);
    expect(request.api).toBe(api);
    expect(request.raw).toMatch(/is new to this kind of code.*Write in Français/s);
    expect(request.tools.filter((name) => /bash|shell|write|edit|patch/i.test(name))).toEqual([]);
    if (harness === "pi") expect(request).toMatchObject({ model: "think", effort: "high" });
  }

  await page.reload();
  expect(await picker("Harness").inputValue()).toBe("codex");
  await picker("Harness").selectOption("pi");
  await picker("Thinking").waitFor();
  expect(await picker("Model").inputValue()).toBe("mock/think");
  expect((await Promise.all(replies)).join()).not.toContain(DUMMY_KEY);
  expect(repository.git("status", "--short", "--ignored")).toBe(before);
});

test("an answer streams, survives a reload, stops, and can be followed up", async () => {
  const { page } = await openSample(["pi"]);
  model.play(() => ({ text: ["The **first** half"], end: "hang" }));
  await selectLines(page, "const earned", "return { tokens");
  await ask(page, "What is earned?");
  await expectText(page.locator(".thread strong"), "first");
  expect(model.requests[0].user).toContain("looking at `src/limits/bucket.ts:8-9`");

  await page.reload();
  await expectText(page.locator(".thread"), "The first half");
  await button(page, "Stop").click();
  await model.requests[0].closed;
  await expectText(page.locator(".thread"), /The first half.*Stopped/s);

  model.play(() => "See src/server.ts:12, and src/server.ts:2 which the diff hides.");
  await page.getByLabel("Follow up").fill("Go on");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "src/server.ts:12" }).click();
  await expectOnScreen(page.locator(".line.selected", { hasText: "writeHead(429" }));
  await page.getByRole("link", { name: "src/server.ts:2" }).click();
  await expectOnScreen(page.locator(".line.selected", { hasText: "import { systemClock }" }));
  expect(model.requests[0].user).toMatch(/What is earned\?.*first\*\* half.*Go on/s);
});

test("tour, quiz and notes are kept, and exported to a file that works alone", async () => {
  model.play(sampleTutor);
  const { page, url } = await openSample(["pi"]);
  await button(page, "What could go wrong here?").click();
  await button(page, "Note on this answer").click();
  await page.keyboard.type("Raise the eviction");

  await openTab(page, "Tour");
  await button(page, "Plan a tour").click();
  for (const name of ["Start", "Next", "Next"]) await button(page, name).click();
  await expectText(page.getByRole("tabpanel"), /retry only on 503.*Step 3 of 3/s);
  await expectOnScreen(page.locator(".line.selected", { hasText: "writeHead(429" }));

  const quiz = await openTab(page, "Quiz");
  await button(quiz, "Quiz me").click();
  await quiz.getByLabel("6,000").check();
  await button(quiz, "Check").click();
  await expectText(quiz, /Not quite.*capped at/s);
  await quiz.getByLabel("Answer in your own words").fill("Nothing deletes them");
  await page.keyboard.press("Enter");
  await expectText(quiz, /1 of 2 right.*nothing evicts them/s);

  await page.reload();
  await expectText(await openTab(page, "Quiz"), "You missed this before");
  await quiz.getByLabel("100").check();
  await button(quiz, "Check").click();
  await expectText(quiz, "2 of 2 right");

  const path = await exported(page);
  expect(readFileSync(path, "utf8")).not.toMatch(
    new RegExp(`${/token=([\w-]+)/.exec(url)[1]}|127\\.0\\.0\\.1|<script`),
  );

  const saved = await openPage(`file://${path}`, { offline: true });
  expect(await saved.getByRole("main").textContent()).toMatch(
    /Spending a token.*bucket of tokens.*Nothing deletes them.*Raise the eviction.*const earned/s,
  );
  await saved.getByRole("link", { name: "src/server.ts:12" }).first().click();
  await saved
    .locator(":target")
    .filter({ has: lineWith(saved, "writeHead(429") })
    .waitFor();
  expect(await saved.locator(".syntax-keyword").count()).toBeGreaterThan(20);
});

test("markup in a file name, a diff, a note and an answer stays text, also in an export", async () => {
  const markup =
    '<img src="http://127.0.0.1:1/a" onerror="window.ran=1"><script>window.ran=1</script>';
  const name = '"><img src=a onerror=ran=1>.html';
  const answer = `${markup}\n\n![a](http://127.0.0.1:1/b) [b](javascript:ran=1) \`${name}:1\`\n\n\`\`\`html\n${markup}\n\`\`\``;
  model.play(() => answer);
  const repository = sampleRepository();
  repository.git("stash", "--include-untracked");
  repository.commit(`</title>${markup}\n\n${answer}`, { [name]: `${markup}\n` });
  const { url } = await startTutor(
    repository.root,
    ["HEAD"],
    await harnessEnvironment(model.url, ["pi"]),
  );
  const page = await openPage(url);
  await selectLines(page, "onerror");
  await ask(page, markup);
  await button(page, "Note on this answer").click();
  await page.keyboard.insertText(markup);

  const path = await exported(page);
  for (const shown of [page, await openPage(`file://${path}`)]) {
    await expectText(shown.locator(".file-name"), name);
    await expectText(shown.locator(".line"), markup);
    await expectText(shown.locator(".card .prose"), markup);
    expect(await shown.locator("img, body script, [onerror], [href^=javascript]").count()).toBe(0);
    expect(await shown.evaluate("window.ran")).toBeUndefined();
  }
});

test("each real harness tells a rate limit in words, with advice that fits", async () => {
  const { page } = await openSample(["pi", "claude", "codex"]);
  const error = { type: "rate_limit_error", message: "Slow down" };
  model.play(() => ({ status: 429, body: { type: "error", error } }));
  for (const [index, harness] of ["pi", "claude", "codex"].entries()) {
    await page.getByLabel("Harness", { exact: true }).selectOption(harness);
    await ask(page, `Why, ${harness}?`);
    const told = await page.locator(".thread .error").nth(index).textContent();
    expect(told).toContain("Wait a minute");
    expect(told).not.toMatch(/[{`]|logged in/);
  }
});

test("through each real harness, a tour of an older commit reads several files at once and shows them", async () => {
  const repository = sampleRepository();
  repository.commit("Smooth bursts");
  repository.commit("Later", { "src/clock.ts": "// Rewritten since\n" });
  const { url } = await startTutor(repository.root, ["HEAD~"], await harnessEnvironment(model.url));
  const page = await openPage(url);
  const toolCalls = [
    { name: "read_reviewed_file", input: { path: "src/clock.ts" } },
    { name: "read_reviewed_file", input: { path: "src/server.ts" } },
    { name: "grep", input: { pattern: "refill", path: "src" } },
  ];
  const tour = await openTab(page, "Tour");
  for (const harness of ["pi", "claude", "codex"]) {
    model.play(
      steps({ toolCalls }, ({ toolResults }) => {
        const start = Number(/(\d+) export const systemClock/.exec(toolResults.join())?.[1]);
        const step = {
          title: `The \`Clock\` of ${harness}`,
          path: "src/clock.ts",
          start,
          why: "W",
          check: "C",
        };
        return JSON.stringify({ summary: "S", steps: [step] });
      }),
    );
    await page.getByLabel("Harness", { exact: true }).selectOption(harness);
    await button(tour, /Plan a(nother)? tour/).click();
    await button(tour, `The Clock of ${harness}`).click();
    await expectText(
      page.getByLabel("Cited code").locator(".selected"),
      "export const systemClock",
    );
    await button(page.getByLabel("Cited code"), "Close").click();
  }
});
