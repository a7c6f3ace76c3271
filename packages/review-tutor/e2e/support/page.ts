import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.ts";

const browser = await launchChromium();
afterAll(() => browser.close());

/** A tab that fails its test if a script throws, the policy is broken or a request leaves. */
export async function openPage(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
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
