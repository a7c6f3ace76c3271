// How review-tutor's waits grow from a usual job to one of ten times the size, in Chromium.
//
// Findings: from starting the packed CLI until the gate's first is in the page. A file has ten.
// Notes: from pressing refresh until the notes, one on each file, have been followed.
// Tool calls: from asking until the answer is in the page. The real Pi makes one call at a time for
// an instant scripted model.

import assert from "node:assert/strict";
import { gateFindings } from "@pugi/testkit/bench/findings";
import { type Costs, growth, medianCost } from "@pugi/testkit/bench/growth";
import { printFigures } from "@pugi/testkit/bench/measure";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { generatedPath, generatedRepository } from "../e2e/support/generated.ts";
import { openBranch } from "../src/helpers/findings/branch.ts";
import { writeLatestFindings } from "../src/helpers/findings/latest.ts";
import { openRepository } from "../src/helpers/git/repository.ts";
import { browser, withPage } from "./browser.ts";
import { tutor } from "./programs.ts";

const env = cleanEnvironment();
process.env.PUGI_HOME = env.PUGI_HOME;

async function findings(count: number): Promise<Costs> {
  const repository = generatedRepository(count / 10);
  const paths = Array.from({ length: count / 10 }, (_, index) => generatedPath(index));
  const latest = gateFindings(repository, paths, "const base");
  await writeLatestFindings(await openBranch(await openRepository(repository.root)), latest);
  const cost = await medianCost(() =>
    withPage(tutor, repository.root, env, async (page, firstLineMs) => {
      const start = Date.now();
      await page.locator(".finding").first().waitFor();
      return { ms: firstLineMs + Date.now() - start };
    }),
  );
  return { "Launch to the first finding": cost };
}

async function notes(count: number): Promise<Costs> {
  const repository = generatedRepository(count);
  const ms = await withPage(tutor, repository.root, env, async (page) => {
    const address = new URLSearchParams(new URL(page.url()).hash.slice(1));
    const headers = { authorization: `Bearer ${address.get("token")}` };
    for (let index = 0; index < count; index++) {
      const place = { path: generatedPath(index), lines: { side: "new", start: 5, end: 6 } };
      const note = {
        inputId: address.get("input"),
        id: `n${index}`,
        revision: "r",
        text: "A note",
        place,
      };
      await page.request.post(new URL("/api/note", page.url()).href, { headers, data: note });
    }
    repository.write({ "src/a/added.ts": "oneMoreFile\n" });
    const start = Date.now();
    await page.getByRole("button", { name: "Read the source again" }).click();
    await page.getByText(`0 of ${count + 1} viewed`).waitFor();
    await page.getByRole("tab", { name: `Notes ${count}` }).waitFor();
    return Date.now() - start;
  });
  return { "A refresh after an edit": { ms } };
}

async function toolCalls(count: number): Promise<Costs> {
  const model = await startModelServer(({ step }) => {
    const read = { name: "read", input: { path: generatedPath(step % 5) } };
    return step < count ? { toolCalls: [read] } : "Nothing can.";
  });
  const variables = await harnessEnvironment(model.url, ["pi"]);
  const ms = await withPage(tutor, generatedRepository(5).root, variables, async (page) => {
    await page.getByLabel("Model", { exact: true }).waitFor();
    const start = Date.now();
    await page.getByRole("button", { name: "What could go wrong" }).click();
    await page.getByText("Nothing can.").waitFor();
    return Date.now() - start;
  });
  const results = model.requests.at(-1)?.toolResults ?? [];
  assert.equal(results.filter((text) => text.includes("export function")).length, count);
  await model.close();
  return { "An answer": { ms } };
}

printFigures("review-tutor at ten times the size", [
  ...(await growth(20, "findings of the gate", findings)),
  ...(await growth(20, "notes", notes)),
  ...(await growth(4, "tool calls", toolCalls)),
]);
await browser.close();
