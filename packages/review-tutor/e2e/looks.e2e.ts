// With PUGI_TEST_SCREENSHOTS set to a folder, this also saves a picture of each screen there.

import { renameSync } from "node:fs";
import { join } from "node:path";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { scratchFolder } from "@pugi/testkit/scratch";
import axe from "axe-core";
import { afterAll, expect, test, vi } from "vitest";
import { findingOn, writeFindings } from "../test/findings.ts";
import { startTutor } from "./support/cli.ts";
import { button, expectText, openPage, openTab, press, selectLines } from "./support/page.ts";
import { sampleRepository, sampleTutor } from "./support/sample.ts";

const model = await startModelServer(sampleTutor);
afterAll(() => model.close());

const FINDING = findingOn(
  "src/limits/limiter.ts",
  ["+    this.buckets.set(client, { ...bucket, tokens: bucket.tokens - 1 });"],
  0,
  { title: "Buckets are never evicted", detail: "Each new address adds one for good." },
);

async function expectAccessible(page, name) {
  const folder = process.env.PUGI_TEST_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    'axe.run({ resultTypes: ["violations"], preload: false })',
  );
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
  expect.soft(findings, name).toEqual([]);
  const overflow =
    "[document.body.scrollWidth - innerWidth, document.body.scrollHeight - innerHeight]";
  expect.soft(await page.evaluate(overflow), name).toEqual([0, 0]);
}

test.for([
  { colorScheme: "dark", width: 1280 },
  { colorScheme: "light", width: 480 },
] as const)("every screen passes axe: $colorScheme, $width px", async ({ colorScheme, width }) => {
  const root = join(scratchFolder(), "gateway");
  renameSync(sampleRepository().root, root);
  const env = await harnessEnvironment(model.url, ["pi"]);
  vi.stubEnv("PUGI_HOME", env.PUGI_HOME);
  await writeFindings(root, [FINDING]);
  const { url } = await startTutor(root, ["--choose"], env);
  const page = await openPage(url, { colorScheme, viewport: { width, height: 800 } });
  const check = (screen) => expectAccessible(page, `${colorScheme}-${width}-${screen}`);

  await button(page, /Start/).waitFor();
  await check("welcome");
  await button(page, /Uncommitted changes/).click();
  await page.locator(".syntax-keyword").first().waitFor();
  await check("diff");

  await selectLines(page, "const earned");
  await button(page, "Note").click();
  await page.keyboard.type("Can the clock go backwards here?");
  if (width < 1100) await button(page, "Tutor").click();
  await page.getByLabel("Model", { exact: true }).waitFor();
  await page.keyboard.press("Control+f");
  await page.keyboard.type("const last");
  await page.keyboard.press("Enter");
  for (const key of ["Escape", "J", "J", "J", "J", "e"]) await page.keyboard.press(key);
  await button(page, "Copy the answer").waitFor();
  await press(page, "f", "Backspace", "Escape");
  await check("ask");
  await button(page, /theme/).click();
  await page.keyboard.press("s");
  await check("ask-other-theme");
  await button(page, /theme/).click();
  await page.keyboard.press("s");

  await page.getByRole("link", { name: "src/clock.ts:2" }).click();
  await page.getByLabel("Cited code").waitFor();
  await check("cited");

  await openTab(page, "Tour");
  await button(page, "Plan a tour").click();
  await button(page, "Start").click();
  await check("tour");

  const quiz = await openTab(page, "Quiz");
  await button(quiz, "Quiz me").click();
  await quiz.getByLabel("6,000").check();
  await check("quiz");
  await button(quiz, "Check").click();
  await expectText(quiz, "Not quite");
  await check("graded");

  await openTab(page, "Notes");
  await check("notes");
  await button(page.getByRole("tabpanel"), "Delete this note").click();
  await button(page, "Undo").waitFor();
  await check("undo");
  await expectText(await openTab(page, "History"), "1 answer");
  await check("history");
  await button(page, "Files").click();
  await check("files");
  await page.keyboard.press("?");
  await check("keys");
});
