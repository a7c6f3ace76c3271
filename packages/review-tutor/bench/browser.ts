import type { Page } from "playwright-core";
import { launchChromium } from "../e2e/support/chromium.ts";
import { MARKER } from "../e2e/support/generated.ts";
import type { Launcher } from "./programs.ts";

export const VIEWPORT = { width: 1440, height: 900 };

export const browser = await launchChromium();
const browserWindow = await browser.newContext({ viewport: VIEWPORT });
// A window closes with its last tab.
await browserWindow.newPage();

/** Launches a program, and lends `work` its page once the first added line is drawn. */
export async function withPage<Result>(
  launch: Launcher,
  cwd: string,
  variables: Record<string, string>,
  work: (page: Page, firstLineMs: number) => Promise<Result>,
  openPage = () => browserWindow.newPage(),
): Promise<Result> {
  const page = await openPage();
  await page.addInitScript(watchForMarker, MARKER);
  const start = Date.now();
  const launched = await launch(cwd, variables);
  try {
    await page.goto(launched.url, { waitUntil: "commit" });
    const drawnAt = await page.evaluate<number>("markerDrawn");
    return await work(page, drawnAt - start);
  } finally {
    await page.close();
    await launched.stop();
  }
}

/** Runs in the page. */
function watchForMarker(marker: string): void {
  const markerDrawn = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The first line never came")), 60_000);
    const observer = new MutationObserver(() => {
      if (!document.body?.textContent.includes(marker)) return;
      observer.disconnect();
      // A message is the first thing to run after the paint; a timer would queue behind the page's.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(Date.now());
      requestAnimationFrame(() => port2.postMessage(undefined));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  Object.assign(window, { markerDrawn });
}
