import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { numbered } from "../test/support.ts";
import {
  button,
  expectOnScreen,
  expectSelected,
  expectText,
  lineWith,
  press,
  tabTo,
} from "./support/page.ts";
import { sampleRepository, sampleTutor } from "./support/sample.ts";
import { openScripted } from "./support/scripted.ts";

const frames = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

function shortFilesLast() {
  const repository = createRepository({ keep: "" });
  repository.write({ "a.txt": numbered(80), "b.txt": "bee\n", "c.md": "sea\n", "d.txt": "dee\n" });
  return repository;
}

test("keys act on the file that the reader went to, though it never gets to the top", async () => {
  const { page, call } = await openScripted(() => "", { repository: shortFilesLast() });
  const viewed = () =>
    expect.poll(async () => (await call("viewModel")).viewed.sort(), { timeout: 30_000 });
  await button(page.getByRole("navigation"), /d\.txt/).click();
  await frames(page);
  await press(page, "v");
  await viewed().toEqual(["d.txt"]);
  await press(page, "[", "c");
  await expectText(page.locator(".note"), "c.md");
  await press(page, "Escape", "[", "[");
  for (const key of ["v", "]", "v", "]", "v"]) {
    await press(page, key);
    await frames(page);
  }
  await viewed().toEqual(["a.txt", "b.txt", "c.md", "d.txt"]);
});

test("a fresh page scrolls by key, the current file follows, and ] keeps to the filter", async () => {
  const { page } = await openScripted(() => "", { repository: shortFilesLast() });
  const expectCurrent = (name) => expectText(page.locator(".file-header[aria-current=true]"), name);
  await lineWith(page, "line 1").first().waitFor();
  await press(page, "PageDown");
  await expect
    .poll(() => page.locator("#diff").evaluate((pane) => pane.scrollTop))
    .toBeGreaterThan(300);

  await press(page, "/");
  await page.keyboard.type(".txt");
  await press(page, "Enter", "]", "]");
  await expectCurrent("d.txt");
  await page.reload();
  await expectCurrent("d.txt");
  await lineWith(page, "bee").hover();
  await page.mouse.wheel(0, -200);
  await expectCurrent("a.txt");
});

test("x shows hidden lines and the rest of a long one, and Find counts and marks", async () => {
  const repository = createRepository({ a: numbered(40) });
  const long = (end) => `${"x".repeat(6000)}${end}\n`;
  repository.write({ a: `${numbered(40)}a Needle\n${long("needle")}${long("tail")}` });
  const { page } = await openScripted(() => "", { repository });
  await lineWith(page, "a Needle").waitFor();
  await press(page, "x");
  await lineWith(page, "line 20").waitFor();

  await press(page, "f");
  await page.keyboard.type("needle");
  for (const [status, marked] of [
    ["1 of 2", "Needle"],
    ["2 of 2", "needle"],
  ]) {
    await press(page, "Enter");
    await expectText(page.locator(".find"), status);
    expect(await page.locator(".selected mark.found").textContent()).toBe(marked);
  }
  await press(page, "Escape", "j");
  await button(page, "Show 1,004 more characters").waitFor();
  await press(page, "x");
  await lineWith(page, "xtail").waitFor();
});

test.for([1280, 480])("every tab works by keyboard alone, %i px wide", async (width) => {
  const reply = (user) => {
    const said = sampleTutor({ user });
    return said.text?.join("") ?? said;
  };
  const { page } = await openScripted(reply, {
    repository: sampleRepository(),
    viewport: { width, height: 800 },
  });
  const panel = page.getByRole("tabpanel");
  async function use(locator, key = "Enter") {
    await tabTo(locator);
    await press(page, key);
  }
  async function nextTab() {
    await tabTo(page.getByRole("tab", { selected: true }), "Shift+Tab");
    await press(page, "ArrowRight");
  }
  await lineWith(page, "const earned").waitFor();
  await press(page, "n", "J", "c");
  await page.keyboard.type("Mine");
  await press(page, "Escape", "a");
  await page.getByLabel("Model", { exact: true }).waitFor();
  await page.keyboard.type("Why?");
  await press(page, "Enter");
  await button(page, "Copy the answer").waitFor();
  await tabTo(page.getByRole("link", { name: "src/server.ts:12" }), "Shift+Tab");
  await press(page, "Enter");
  await expectOnScreen(page.locator(".line.selected", { hasText: "writeHead(429" }));

  await nextTab();
  await use(button(panel, "Plan a tour"));
  await use(button(panel, "Start"));
  await press(page, "Enter", "Enter");
  await expectText(panel, "Step 3 of 3");
  await expectOnScreen(page.locator(".line.selected", { hasText: "writeHead(429" }));

  await nextTab();
  await use(button(panel, "Quiz me"));
  await use(panel.getByRole("radio").first(), "Space");
  await use(button(panel, "Check"));
  await panel.locator(".choice.right").waitFor();
  await tabTo(panel.getByLabel("Answer in your own words"));
  await page.keyboard.type("Nothing deletes them");
  await press(page, "Enter");
  await expectText(panel, "nothing evicts them");

  await nextTab();
  await use(panel.getByRole("link"));
  await expectSelected(page, "export interface Bucket {", "  tokens: number;");
  await nextTab();
  await use(button(panel, /Uncommitted changes.*1 answer.*1 note/));
});
