import { createRequire } from "node:module";
import { widthOf } from "@pugi/toolkit/terminal/width";
import { chromium, type Page } from "playwright-core";
import { systemProgram } from "./system-programs.ts";

const { resolve } = createRequire(import.meta.url);

const WRAP_OFF = "\x1b[?7l";
const THEMES = {
  dark: { background: "#16181d", foreground: "#d7dae0" },
  light: { background: "#ffffff", foreground: "#24292f" },
};

/** Saves a coloured capture of a terminal as a PNG, drawn by xterm.js in Chromium. */
export async function screenshot(
  styled: string,
  path: string,
  { theme = "dark" }: { theme?: keyof typeof THEMES } = {},
): Promise<void> {
  const rows = styled.split("\n");
  const options = {
    cols: Math.max(...rows.map((row) => widthOf(row))),
    rows: rows.length,
    fontFamily: "DejaVu Sans Mono, monospace",
    fontSize: 14,
    scrollback: 0,
    theme: THEMES[theme],
  };
  const style = `width: fit-content; padding: 16px; background: ${options.theme.background}`;
  await screenshotPage(`<main style="${style}"></main>`, path, async (page) => {
    await page.addStyleTag({ path: resolve("@xterm/xterm/css/xterm.css") });
    await page.addScriptTag({ path: resolve("@xterm/xterm") });
    await page.evaluate(`new Promise((drawn) => {
    const terminal = new Terminal(${JSON.stringify(options)});
    terminal.open(document.querySelector("main"));
    terminal.write(${JSON.stringify(WRAP_OFF + rows.join("\r\n"))}, () => requestAnimationFrame(drawn));
  })`);
  });
}

/** Saves the page's `main` element as a PNG. */
export async function screenshotPage(
  html: string,
  path: string,
  draw?: (page: Page) => Promise<void>,
): Promise<void> {
  const browser = await chromium.launch({ executablePath: systemProgram("chromium") });
  try {
    const page = await browser.newPage({ deviceScaleFactor: 2 });
    await page.setContent(html);
    await draw?.(page);
    await page.locator("main").screenshot({ path });
  } finally {
    await browser.close();
  }
}
