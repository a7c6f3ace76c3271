import { UserError } from "@pugi/toolkit/errors";
import { expect, test } from "vitest";
import { scriptedRunner, startServer } from "../test/support.ts";
import {
  ask,
  button,
  expectOnScreen,
  expectText,
  lineWith,
  openPage,
  openTab,
  press,
} from "./support/page.ts";
import { gate, longRepository, openScripted } from "./support/scripted.ts";

const quizOf = (...questions) => JSON.stringify({ questions });
const chosen = (prompt, ...choices) => ({ prompt, choices, answer: choices[0], explanation: "E" });
const OPEN = { prompt: "Why?", answer: "Because it is so.", explanation: "E" };

test("what is typed after a follow-up goes into the box", async () => {
  const second = gate();
  const replies = ["First.", second.opened];
  const { page, prompts, call } = await openScripted(() => replies.shift());
  await ask(page, "Why?");
  await expectText(page.locator(".prose"), "First.");
  await page.getByLabel("Follow up").fill("And?");
  await press(page, "Enter");
  await button(page, "Stop").waitFor();
  await page.keyboard.type("even zero views");
  second.open("Second.");
  await expectText(page.locator(".prose"), "Second.");
  expect(await page.getByLabel("Follow up").inputValue()).toBe("even zero views");
  expect([prompts().length, (await call("viewModel")).viewed]).toEqual([2, []]);
});

test("a missed open question shows a good answer, and stray letters after it do nothing", async () => {
  const replies = [quizOf(OPEN), '{"verdict": "wrong", "feedback": "No."}'];
  const { page, prompts, call } = await openScripted(() => replies.shift());
  const quiz = await openTab(page, "Quiz");
  await button(quiz, "Quiz me").click();
  await quiz.getByLabel("Answer in your own words").fill("Chance");
  await press(page, "Enter");
  await expectText(quiz, /Not quite.*Because it is so/);
  await page.keyboard.type("even zero");
  await press(page, "Escape", "]", "v");
  await expect.poll(async () => (await call("viewModel")).viewed).toEqual(["z.py"]);
  expect(prompts()).toHaveLength(2);

  // On the next visit it is asked again, and its grade can still be read.
  await page.reload();
  await quiz.getByText("Your last answer").click();
  await quiz.getByText("Because it is so").waitFor();
});

test("choices read as written, a double click counts once, and more questions come into view", async () => {
  const choices = [">= 2", "> 1", "__str__", "str", "1. a *b* <c>"];
  const later = gate();
  const first = quizOf(...["One", "Two", "Three"].map((prompt) => chosen(prompt, ...choices)));
  const replies = [first, later.opened];
  const { page, prompts, call } = await openScripted(() => replies.shift());
  const quiz = await openTab(page, "Quiz");
  await button(quiz, "Quiz me").dblclick();
  const card = quiz.locator(".card").first();
  await card.getByLabel("> 1").check();
  expect((await card.locator(".choice").allTextContents()).sort()).toEqual(choices.toSorted());
  await button(card, "Check").dblclick();
  await expectText(card, "Not quite");
  expect((await call("viewModel")).questions[0].attempts).toHaveLength(1);

  await button(quiz, "More questions").dblclick();
  later.open(quizOf(chosen("The newest", "a", "b")));
  await expectOnScreen(quiz.locator(".card", { hasText: "The newest" }));
  expect(prompts()).toHaveLength(2);
});

test("a quiz that fails with no page open says why, until it is tried again", async () => {
  const replies = [
    () => Promise.reject(new UserError("No quota.", "Run `pay`.")),
    () => quizOf(OPEN),
  ];
  const { page, teach, server } = await openScripted(() => replies.shift()());
  await page.close();
  await teach("quiz");
  const later = await openPage(server.url);
  await later.getByRole("tab", { name: "Quiz failed" }).click();
  await expectText(later.locator(".error"), "No quota. Run pay.");
  await button(later, "Quiz me").click();
  await later.getByLabel("Answer in your own words").waitFor();
  expect(await later.locator(".error").count()).toBe(0);
});

test("an error covers no tab, and goes when the same request succeeds", async () => {
  const { page } = await openScripted(() => "Fine.");
  await page.route(
    "**/api/ask",
    (route) => route.fulfill({ status: 422, json: { error: "Busy. ".repeat(30) } }),
    { times: 1 },
  );
  await ask(page, "Why?");
  await page.locator(".toast").waitFor();
  for (const tab of await page.getByRole("tab").all()) await expectOnScreen(tab);
  await press(page, "Enter");
  await expectText(page.locator(".thread"), /Why\?Fine/);
  expect(await page.locator(".toast").count()).toBe(0);
});

test("removed lines with their context are known by their old numbers everywhere", async () => {
  const { page, prompts } = await openScripted(() => "Fine.");
  await lineWith(page, "code 82").locator(".number.old").click();
  await lineWith(page, "code 85")
    .locator(".number.old")
    .click({ modifiers: ["Shift"] });
  await button(page, "Lines 82-85 (old)").waitFor();
  await ask(page, "Why?");
  await expectText(page.locator(".thread .place"), "__init__.py:82-85 (old)");
  await expect.poll(() => prompts()[0]).toContain("`pkg/__init__.py:82-85 (old)`");
  await button(page, "Note").click();
  await expectText(page.locator(".note"), "__init__.py:82-85 (old)");
});

test("Ask keeps its scroll position, and a table keeps its words whole", async () => {
  const table = `|a|b|c|d|\n|-|-|-|-|\n${"|internationalisation".repeat(4)}|`;
  const { page } = await openScripted(() => `${table}${"\n\nMore.".repeat(60)}`);
  await ask(page, "Why?");
  const cell = await page.locator("td").first().boundingBox();
  expect(cell.height).toBeLessThan(35);
  const body = page.locator(".panel-body");
  await button(page, "Copy the answer").waitFor();
  await body.evaluate((element) => element.scrollTo(0, 300));
  await openTab(page, "Notes");
  await openTab(page, "Ask");
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  expect(await body.evaluate((element) => element.scrollTop)).toBe(300);
});

test("a login is noticed on a reload, and the pickers can be read and say what was swapped", async () => {
  const runner = {
    ...scriptedRunner(() => "Fine."),
    label: "A Long Harness",
    models: async () => [],
  };
  const { call, server } = await startServer(longRepository().root, { runner });
  await call("prefer", { harness: "codex" });
  const page = await openPage(server.url);
  await expectText(page.locator(".harness-status"), "0 of 4 harnesses usable");

  const model = (id) => ({ id, label: "Fable Large 5", efforts: ["low", "high"] });
  runner.models = async () => [model("direct/fable"), model("gateway/fable")];
  await page.reload();
  await expectText(
    page.locator(".pickers .warning"),
    /Codex, which you chose last.*A Long Harness answers/,
  );
  const names = await page.getByLabel("Model", { exact: true }).locator("option").allTextContents();
  expect(new Set(names).size).toBe(2);
  const clipped = await page.locator(".picker select").evaluateAll((pickers) =>
    pickers
      .filter((picker) => {
        const pen = document.createElement("canvas").getContext("2d");
        pen.font = getComputedStyle(picker).font;
        return pen.measureText(picker.selectedOptions[0].text).width + 16 > picker.clientWidth;
      })
      .map((picker) => picker.ariaLabel),
  );
  expect(clipped).toEqual([]);
});
