import { readFileSync } from "node:fs";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { tableUnder } from "@pugi/testkit/manual";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { startTutor } from "./support/cli.ts";
import { generatedPath, generatedRepository, MARKER } from "./support/generated.ts";
import {
  button,
  expectOnScreen,
  expectText,
  exported,
  lineWith,
  openPage,
  press,
  expectNotes,
  selectLines,
} from "./support/page.ts";
import { sampleRepository } from "./support/sample.ts";

test("with no harness and no mouse, a change can be read, marked, annotated and exported", async () => {
  const page = await openPage((await startTutor(sampleRepository().root)).url);
  await expectText(
    page.locator(".harness-status"),
    /0 of 3 harnesses usable.*Pi is not installed.*Claude Code.*Codex/s,
  );

  await press(page, "]", "n", "n", "J", "J");
  expect(await page.locator(".line.selected").allTextContents()).toEqual([
    "  retryAfter?: number;",
    "}",
    "",
  ]);
  await press(page, "c");
  await page.keyboard.type("Seconds or ms?");
  await expectText(page.locator(".note"), /limiter\.ts:6-8.*Saved/);
  await press(page, "Escape", "v");
  await expectText(page.getByRole("navigation"), "1 of 6 viewed");
  expect(await lineWith(page, "retryAfter?").count()).toBe(0);

  await press(page, "/");
  await page.keyboard.type("readme");
  await press(page, "Enter", "s");
  await expectOnScreen(page.locator('[data-side="new"]', { hasText: "without bursts" }));
  expect(await page.locator(".tree-row").allTextContents()).toEqual(["README.md"]);
  await press(page, "t", "ArrowLeft", "ArrowLeft");
  expect(await page.getByRole("tabpanel").getByRole("textbox").inputValue()).toBe("Seconds or ms?");

  await press(page, "?");
  const keys = await page
    .locator(".keys div")
    .evaluateAll((rows) =>
      rows.map((row) => [
        [...row.querySelectorAll("kbd")].map((key) => key.textContent).join(" "),
        row.firstChild.textContent,
      ]),
    );
  expect(keys).toEqual(tableUnder(new URL("../README.md", import.meta.url), "Keys"));

  await page.reload();
  await expectText(page.getByRole("navigation"), "1 of 6 viewed");
  await page.locator('[data-side="new"]').first().waitFor();
  await Promise.all([page.waitForEvent("download"), button(page, "Export").press("Enter")]);
});

test("dragging over numbers or over code selects lines, and hidden lines can be shown", async () => {
  const page = await openPage((await startTutor(sampleRepository().root)).url);
  const [from, to] = [lineWith(page, "tokens: number"), lineWith(page, "const earned")];
  await from.locator(".number.new").dragTo(to.locator(".number.new"));
  await button(page, "Lines 2-8").waitFor();
  await lineWith(page, "updated: number").locator("code").dragTo(to.locator("code"));
  await button(page, "Lines 3-8").waitFor();

  await button(page, /1 unchanged line/).click();
  const shown = lineWith(page, "limit = 100").locator(".number");
  await shown.first().waitFor();
  expect(
    await shown.evaluateAll((numbers) => numbers.map(({ dataset }) => dataset.number)),
  ).toEqual(["13", "15"]);
});

test("a commit's message is shown as written, and an export leaves out secret files", async () => {
  const repository = createRepository({ "a.txt": "one\n" });
  const body = "Pass *args and **kwargs, from C:\\temp\\_x.\n    indented\n\nFixes: &lt;";
  repository.commit(`Subject\n\n${body}`, { "a.txt": "two\n", "prod.env": "KEY=hunter2\n" });
  const page = await openPage((await startTutor(repository.root, ["HEAD"])).url);
  await lineWith(page, "hunter2").waitFor();

  const html = readFileSync(await exported(page), "utf8");
  expect(html).toContain("usually holds secrets");
  expect(html).not.toContain("hunter2");
  expect(await page.locator(".overview .prose").innerText()).toBe(body);
});

test("notes survive a reload mid-word, a second tab, a second server and a crash", async () => {
  const { root } = sampleRepository();
  const env = cleanEnvironment();
  const first = await startTutor(root, [], env);
  const page = await openPage(first.url);
  await selectLines(page, "const earned");
  await button(page, "Note").click();
  await page.keyboard.type("Typed in haste");
  await page.reload();
  await expectNotes(page, "Typed in haste");

  const tab = await openPage(first.url);
  await expectNotes(tab, "Typed in haste");
  await tab.getByRole("tabpanel").getByRole("textbox").fill("From the tab");
  await expectNotes(page, "From the tab");

  const other = await openPage((await startTutor(root, [], env)).url);
  await expectText(other.locator(".harness-status"), "usable");
  await expectNotes(other, "From the tab");
  await tab.getByRole("tabpanel").getByRole("textbox").fill("First server");
  await expectNotes(page, "First server");
  await other.getByRole("tabpanel").getByRole("textbox").fill("Second server");
  await expectNotes(other, "First server", "Second server");

  first.server.child.kill("SIGKILL");
  await expectText(page.getByRole("alert"), "server has stopped");
  await page.getByRole("tabpanel").getByRole("textbox").first().fill("Too late");
  await expectText(page.locator(".note"), "Not saved");

  // A tab that has typed in a note still sees another delete it.
  const deleter = await openPage(other.url());
  await expectNotes(deleter, "First server", "Second server");
  await button(deleter.getByRole("tabpanel"), "Delete this note").first().click();
  await expectNotes(other, "First server");
});

test("in 50,000 changed lines, few rows are drawn and any of them can be reached", async () => {
  const page = await openPage((await startTutor(generatedRepository(500).root)).url);
  await expectOnScreen(lineWith(page, MARKER));
  await press(page, "/");
  await page.keyboard.type(generatedPath(321));
  await press(page, "Enter");
  await expectOnScreen(lineWith(page, "function price321x0("));

  await press(page, "f");
  await page.keyboard.type("price77x5(");
  await press(page, "Enter");
  await expectOnScreen(page.locator(".line.selected", { hasText: "function price77x5(" }));

  await page.getByLabel("Filter files").fill("");
  await expectOnScreen(page.locator(".tree-row[aria-current=true]", { hasText: "module0077" }));

  await press(page, "Escape");
  await page.locator("#diff").evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await lineWith(page, "function price499x9(").waitFor();
  expect(await page.locator(".line").count()).toBeLessThan(400);
});
