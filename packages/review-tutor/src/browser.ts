import { setTimeout } from "node:timers/promises";

/** Some openers stay alive with the browser, so one that has not failed by now has worked. */
const PATIENCE_MS = 300;

export async function openBrowser(url: string): Promise<boolean> {
  const { default: open } = await import("open");
  const opener = await open(url).catch(() => undefined);
  if (!opener) return false;
  const ended = new Promise<boolean>((resolve) => {
    opener.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
  });
  return Promise.race([ended, setTimeout(PATIENCE_MS, true)]);
}
