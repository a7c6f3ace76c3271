// review-tutor beside diffprism, in one Chromium that is already open (no GPU, 1440x900).
//
// Launch: from starting the packed CLI until the frame after a word of the first added line is in
// the page. diffprism runs as `diffprism server`, then `diffprism review`; its page is opened once
// the session is listed. Both keep their home folder between runs, and take turns. Each run gets a
// new tab of one window. One row opens a new window instead, whose own start keeps a core busy for
// half a second beside either program.
// Scroll: the gaps between 300 frames, 100 px apart, in the large change.
// Memory: the resident size of the tab's process after that.
// Text: from the scripted model sending a word, through the real Pi, until it is in the page.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Figure, percentile, printFigures, race } from "@pugi/testkit/bench/measure";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import type { Page } from "playwright-core";
import { generatedRepository } from "../e2e/support/generated.ts";
import { browser, VIEWPORT, withPage } from "./browser.ts";
import { detachedTutor, diffprism, type Launcher, tutor } from "./programs.ts";

const ROUNDS = 7;
const SPEED_UP = 3;
const WORDS = 60;
/** Frame times are reported in steps, so a steady 16.7 ms can read a little more. */
const FRAME_BUDGET_MS = 17.5;

const env = cleanEnvironment();
const small = generatedRepository(5).root;
const large = generatedRepository(500).root;

printFigures("review-tutor", [
  ...(await launchFigures("5 files", small)),
  await newWindowFigure(),
  ...(await launchFigures("500 files, 50,000 changed lines", large)),
  ...(await withPage(tutor, large, env, scrollFigures)),
  await streamFigure(),
]);
await browser.close();

async function launchFigures(size: string, cwd: string): Promise<Figure[]> {
  const timed = (launch: Launcher) => () => withPage(launch, cwd, env, async (_, time) => time);
  const times = await race(
    { ours: timed(tutor), detached: timed(detachedTutor), peer: timed(diffprism) },
    ROUNDS,
  );
  function figure(what: string, time: number): Figure {
    const target = { text: `${SPEED_UP}x`, met: times.peer / time >= SPEED_UP };
    return { what, measured: compared(time, times.peer), target };
  }
  return [
    figure(`Launch to first line, ${size}`, times.ours),
    figure("The same with `--detach`", times.detached),
  ];
}

async function newWindowFigure(): Promise<Figure> {
  const openWindow = (): Promise<Page> => browser.newPage({ viewport: VIEWPORT });
  const timed = (launch: Launcher) => () =>
    withPage(launch, small, env, async (_, time) => time, openWindow);
  const { ours, peer } = await race({ ours: timed(tutor), peer: timed(diffprism) }, ROUNDS);
  return { what: "5 files, while a new window is still starting", measured: compared(ours, peer) };
}

function compared(ours: number, peer: number): string {
  return `${ours} ms; diffprism ${peer} ms (${(peer / ours).toFixed(1)}x)`;
}

async function scrollFigures(page: Page): Promise<Figure[]> {
  const figures: Figure[] = [];
  await page.locator(".syntax-keyword").first().waitFor();
  for (const layout of ["Unified", "Split"]) {
    await page.getByRole("button", { name: layout }).click();
    const frame = percentile(await page.locator("#diff").evaluate(scrollThrough), 95);
    figures.push({
      what: `Scroll frame at p95, ${layout.toLowerCase()}`,
      measured: `${frame.toFixed(1)} ms`,
      target: { text: "60 a second", met: frame <= FRAME_BUDGET_MS },
    });
  }
  const memory = await tabMegabytes();
  const target = { text: "under 300 MB", met: memory < 300 };
  return [...figures, { what: "Memory of the tab", measured: `${memory} MB`, target }];
}

/** Runs in the page. */
async function scrollThrough(pane: Element): Promise<number[]> {
  const gaps: number[] = [];
  let last = await new Promise<number>(requestAnimationFrame);
  while (gaps.length < 300) {
    pane.scrollTop += 100;
    const now = await new Promise<number>(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}

async function tabMegabytes(): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const kilobytes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) =>
      Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]),
    );
  return Math.round(Math.max(...kilobytes) / 1024);
}

async function streamFigure(): Promise<Figure> {
  async function* stampedWords(): AsyncGenerator<string> {
    for (let word = 0; word < WORDS; word++) {
      await sleep(40);
      yield `sent${Date.now()} `;
    }
    yield "end";
  }
  const model = await startModelServer(() => ({ text: stampedWords() }));
  const variables = await harnessEnvironment(model.url, ["pi"]);
  const delays = await withPage(tutor, small, variables, async (page) => {
    const measured = page.evaluate(delaysOfWords);
    await page.getByRole("button", { name: "What could go wrong" }).click();
    return measured;
  });
  await model.close();
  const delay = percentile(delays, 95);
  const target = { text: "50 ms", met: delay <= 50 };
  return { what: "Model to page through Pi, at p95", measured: `${delay} ms`, target };
}

/** Runs in the page. */
function delaysOfWords(): Promise<number[]> {
  const delays = new Map<string, number>();
  return new Promise((resolve) => {
    new MutationObserver(() => {
      const text = document.querySelector(".thread .prose")?.textContent ?? "";
      for (const [sent] of text.matchAll(/\d{13}/g)) {
        if (!delays.has(sent)) delays.set(sent, Date.now() - Number(sent));
      }
      if (text.includes("end")) resolve([...delays.values()]);
    }).observe(document, { childList: true, subtree: true, characterData: true });
  });
}
