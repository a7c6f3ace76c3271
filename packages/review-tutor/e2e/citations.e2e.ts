import { expect, test } from "vitest";
import { startServer } from "../test/support.ts";
import {
  ask,
  button,
  exported,
  expectOnScreen,
  expectSelected,
  expectText,
  openPage,
  openTab,
  press,
} from "./support/page.ts";
import { gate, openScripted } from "./support/scripted.ts";

const ANSWER = `Gone: \`pkg/__init__.py:83-84\` (old). Plain pkg/__init__.py:11, 60.

See [the link](pkg/__init__.py#L11-L12), /srv/app/z.py:1, lib/other.py:20 and z.py:900.`;

const step = (title, path, start) => ({ title, path, start, why: "Why", check: "Check" });
const TOUR = JSON.stringify({
  summary: "Summary",
  steps: [
    step("The `new` lines", "pkg/__init__.py", 11),
    step("Unchanged", "pkg/__init__.py", 50),
    step("Nowhere", "no.py", 1),
  ],
});
const QUIZ = JSON.stringify({
  questions: [
    {
      prompt: "What is at pkg/__init__.py:12?",
      choices: ["yes", "no"],
      answer: "yes",
      explanation: "E",
    },
    {
      prompt: "Unanswered?",
      choices: ["first choice", "second choice"],
      answer: "A",
      explanation: "E",
    },
  ],
});

function tutor(prompt) {
  if (prompt.includes('{"questions"')) return QUIZ;
  return prompt.includes('{"summary"') ? TOUR : ANSWER;
}

const link = (page, name) => page.getByRole("link", { name, exact: true });

test("each form of citation lands on its lines, and none narrows the next question", async () => {
  const { page, prompts } = await openScripted(tutor);
  await ask(page, "Where?");
  for (const [name, ...lines] of [
    ["pkg/__init__.py:83-84", "code 83", "code 84"],
    ["pkg/__init__.py:11", "new a"],
    ["60", "code 58"],
    ["the link", "new a", "new b"],
    ["z.py:900", "final"],
  ]) {
    await link(page, name).click();
    await expectSelected(page, ...lines);
  }
  await expectText(page.locator(".toast"), "does not have z.py:900. The nearest line is 1.");

  await link(page, "lib/other.py:20").click();
  await expectOnScreen(page.getByLabel("Cited code").locator(".selected", { hasText: "other 20" }));
  await link(page, "/srv/app/z.py:1").click();
  await expectSelected(page, "final");

  await press(page, "a");
  await ask(page, "And so?");
  await expect.poll(() => prompts()[1]).toContain("looking at the whole change");
});

test("a citation can be clicked while the answer grows", async () => {
  const [more, end] = [gate(), gate()];
  const { page } = await openScripted(async (_, { onEvent }) => {
    onEvent({ type: "text", delta: "See z.py:1 and" });
    await more.opened;
    onEvent({ type: "text", delta: " more.\n\nLater".repeat(40) });
    await end.opened;
    return "Done";
  });
  await ask(page, "Where?");
  await link(page, "z.py:1").hover();
  await page.mouse.down();
  more.open();
  await expectText(page.locator(".prose"), "Later");
  await page.mouse.up();
  await expectSelected(page, "final");
  end.open();
});

test("a tour shows unchanged lines, and goes on where it was after a reload or a restart", async () => {
  const { page, repository, home, call, prompts } = await openScripted(tutor);
  await openTab(page, "Tour");
  await button(page, "Plan a tour").click();
  await button(page, "The new lines").click();
  await button(page, "Next").click();
  await expectSelected(page, "code 48");
  await expect.poll(async () => (await call("viewModel")).step).toBe(2);

  await page.reload();
  await expectText(page.getByRole("tabpanel"), "Step 2 of 3");
  await expectSelected(page, "code 48");
  await openTab(page, "Quiz");
  await button(page, "Quiz me").click();
  await expect.poll(() => prompts()[1]).toContain("looking at the whole change");

  const restarted = await openPage((await startServer(repository.root, { home })).server.url);
  await expectText(await openTab(restarted, "Tour"), "Step 2 of 3");
  await expectSelected(restarted, "code 48");
});

async function missAQuestion(page) {
  const quiz = await openTab(page, "Quiz");
  await button(quiz, "Quiz me").click();
  await quiz.getByLabel("no", { exact: true }).check();
  await button(quiz, "Check").first().click();
  await expectText(quiz, "Not quite");
}

test("a question that returns in another source cites its own", async () => {
  const { page, repository } = await openScripted(tutor);
  await missAQuestion(page);
  repository.write({ "pkg/__init__.py": "quite different\n".repeat(20) });
  await button(page, "Read the source again").click();
  await button(page, "Open that source").waitFor();
  await link(page, "pkg/__init__.py:12").click();
  await expectSelected(page, "new b");
});

test("in an export every citation leads to its code, and every question is whole", async () => {
  const { page, repository } = await openScripted(tutor);
  await missAQuestion(page);
  repository.write({ "z.py": "the end\n" });
  await button(page, "Read the source again").click();
  await button(page, "Open that source").waitFor();
  await button(page, "More questions").click();
  await page.getByLabel("first choice").waitFor();
  await openTab(page, "Ask");
  await ask(page, "Where?");
  await link(page, "lib/other.py:20").waitFor();

  const saved = await openPage(`file://${await exported(page)}`, { offline: true });
  const targets = await saved.locator("a.citation").evaluateAll((links) =>
    links.map(({ hash }) => {
      const element = document.getElementById(hash.slice(1));
      return (element.querySelector(".selected") ?? element.querySelector(".line:last-child"))
        .textContent;
    }),
  );
  expect(targets).toEqual([
    "code 83",
    "new a",
    "code 58",
    "new a",
    "the end",
    "other 20",
    "the end",
    "new b",
    "new b",
  ]);
  await expectText(saved.locator(".card", { hasText: "Not answered" }), "second choice");
  await expectText(saved.locator(".card", { hasText: "From Uncommitted changes" }), "Not quite");
});
