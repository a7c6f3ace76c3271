import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test, vi } from "vitest";
import { findingOn, writeFindings } from "../test/findings.ts";
import {
  button,
  expectNotes,
  expectSelected,
  expectText,
  openPage,
  openTab,
  press,
  selectLines,
} from "./support/page.ts";
import { longRepository, openScripted } from "./support/scripted.ts";

async function writeNote(page, line, text) {
  await selectLines(page, line);
  await press(page, "c");
  await page.keyboard.insertText(text);
  await expectText(page.locator(".note"), "Saved");
  await press(page, "Escape");
}

test("a note on a hidden line and a mark outlive an edit, and the older row of History", async () => {
  const { page, repository } = await openScripted(() => "Fine.");
  await button(page, /unchanged lines/)
    .nth(1)
    .click();
  await writeNote(page, "code 20", "On a hidden line");
  await press(page, "]", "v");
  await expectText(page.getByRole("navigation"), "1 of 2 viewed");

  repository.write({ "lib/other.py": "rewritten\n" });
  await button(page, "Read the source again").click();
  await expectText(page.getByRole("navigation"), "1 of 3 viewed");
  const history = await openTab(page, "History");
  await button(history, /2 files/).click();
  await expectText(page.getByTitle("Switch source"), /\d:\d\d/);
  await button(page, "Open the newer version").click();
  await expectText(page.locator(".overview"), /3 files.*as of/);

  page.on("dialog", (question) => question.accept());
  await button(page, "Forget this source").nth(1).click();
  await button(history, /2 files/).waitFor({ state: "detached" });
  await page.reload();
  await expectText(page.getByRole("navigation"), "1 of 3 viewed");
  await button(page.getByRole("navigation"), /__init__/).click();
  await expectText(page.locator(".row:has(+ .note)"), "code 20");
});

test("a deleted note can be brought back, by mouse or by key", async () => {
  const { page, call } = await openScripted(() => "Fine.");
  const saved = () =>
    expect.poll(async () => (await call("viewModel")).notes.map(({ text }) => text), {
      timeout: 30_000,
    });
  await writeNote(page, "new a", "Precious");
  for (const undo of [() => button(page, "Undo").click(), () => press(page, "u")]) {
    await button(page, "Delete this note").click();
    await saved().toEqual([]);
    await undo();
    await saved().toEqual(["Precious"]);
    await expectText(page.locator(".row:has(+ .note)"), "new a");
  }
});

test("two tabs that type in one note leave one text each", async () => {
  const { page, server, call } = await openScripted(() => "Fine.");
  await writeNote(page, "new a", "Start");
  const other = await openPage(server.url);
  await expectNotes(other, "Start");
  const fields = [page, other].map((tab) =>
    tab.getByRole("main").getByLabel("Note", { exact: true }).first(),
  );
  await Promise.all(
    fields.map((field, index) => field.pressSequentially(` by tab number ${index}`, { delay: 90 })),
  );
  for (const tab of [page, other]) {
    await tab.getByText("Saving").first().waitFor({ state: "detached" });
  }
  const { notes } = await call("viewModel");
  expect(notes.length).toBeLessThanOrEqual(2);
});

test("the gate's findings stand on their lines, and the tutor explains one", async () => {
  vi.stubEnv("PUGI_HOME", scratchFolder());
  const repository = longRepository();
  const about = { title: "`b` is <never> read", detail: "It is dead.", fix: "Remove it." };
  await writeFindings(repository.root, [
    findingOn("pkg/__init__.py", [" code 10", "+new a", "+new b"], 2, about),
    findingOn("z.py", ["-last", "+final"], 0, { severity: "P3", title: "Why remove it?" }),
  ]);
  const { page, prompts } = await openScripted(() => "It holds.", { repository });
  await expectText(page.locator(".overview"), "2 findings from quad-review");
  await expectText(page.locator(".row:has(+ .finding)"), "new b");
  await expectText(page.locator(".finding"), /P1 b is <never> read.*It is dead.*2 of 3 models/);

  await page.getByLabel("Model", { exact: true }).waitFor();
  await button(page, "Explain this finding").first().dblclick();
  await expectText(page.locator(".thread"), "It holds.");
  expect(prompts()).toEqual([
    expect.stringMatching(/`pkg\/__init__\.py:12`.*may be wrong.*It is dead.*Remove it/s),
  ]);
  await press(page, "g", "g");
  await expectSelected(page, "last");
});
