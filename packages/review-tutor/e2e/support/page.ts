import { join } from "node:path";
import { scratchFolder } from "@pugi/testkit/scratch";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.ts";

const browser = await launchChromium();
afterAll(() => browser.close());

/** A tab that fails its test if a script throws, the policy is broken or a request leaves. */
export async function openPage(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(45_000);
  const faults: string[] = [];
  const own = url.replace(/#.*/, "");
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(own)) faults.push(`Fetched ${request.url()}`);
  });
  onTestFinished(async () => {
    await page.context().close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function lineWith(page: Page, text: string): Locator {
  return page.locator(".line", { hasText: text });
}

export async function openTab(page: Page, name: string): Promise<Locator> {
  await page.getByRole("tab", { name }).click();
  return page.getByRole("tabpanel");
}

export async function selectLines(page: Page, first: string, last = first): Promise<void> {
  await lineWith(page, first).locator(".number.new").click();
  if (last !== first) {
    await lineWith(page, last)
      .locator(".number.new")
      .click({ modifiers: ["Shift"] });
  }
}

export async function ask(page: Page, question: string): Promise<void> {
  await page.getByLabel("Model", { exact: true }).waitFor();
  await page.getByLabel("Ask a question").fill(question);
  await page.keyboard.press("Enter");
}

export async function expectText(locator: Locator, text: string | RegExp): Promise<void> {
  await locator.filter({ hasText: text }).first().waitFor();
}

/** Waits until the element is in the window, and not covered there. */
export async function expectOnScreen(locator: Locator): Promise<void> {
  const isOnScreen = () =>
    locator.evaluate((element) => {
      const { left, top } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(left + 8, top + 8));
    });
  await expect.poll(isOnScreen, { timeout: 30_000 }).toBe(true);
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

export async function expectNotes(page: Page, ...texts: string[]): Promise<void> {
  const fields = (await openTab(page, "Notes")).getByRole("textbox");
  const values = () =>
    fields.evaluateAll((all) => all.map((field) => (field as HTMLTextAreaElement).value).sort());
  await expect.poll(values, { timeout: 45_000 }).toEqual(texts);
}

export async function expectSelected(page: Page, ...texts: string[]): Promise<void> {
  const selected = () => page.locator(".line.selected code").allTextContents();
  await expect.poll(selected, { timeout: 30_000 }).toEqual(texts);
  await expectOnScreen(page.locator(".line.selected").first());
}

/** Presses Tab until the element has the focus, which fails if the keyboard cannot reach it. */
export async function tabTo(locator: Locator, key = "Tab"): Promise<void> {
  await locator.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await locator.page().keyboard.press(key);
  }
  throw new Error(`${key} never reaches ${String(locator)}`);
}

export async function exported(page: Page): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export").click(),
  ]);
  const path = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
