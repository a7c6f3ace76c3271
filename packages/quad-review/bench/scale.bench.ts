// How the gate's time and memory grow from a usual job to one of ten times the size. Each figure is
// a whole process of the packed CLI, against instant scripted models, and the median of three.
// There are five findings to a file. Each rule file covers one changed file. Each of the six models
// makes the tool calls, one at a time, in a repository of 1,000 files.

import assert from "node:assert/strict";
import { type Costs, growth, medianCost } from "@pugi/testkit/bench/growth";
import { printFigures } from "@pugi/testkit/bench/measure";
import { createRepository, type TestRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { CLEAN, model, runGate } from "./cli.ts";
import { pathOf, reporting, source, sources } from "./flaws.ts";

const BLOCKED = { exitCode: 1 };

function withFlaws(files: number, flawsInEach: number): TestRepository {
  const repository = createRepository(sources(files, 0));
  repository.write(sources(files, flawsInEach));
  return repository;
}

async function findings(count: number): Promise<Costs> {
  model.play(reporting("P0"));
  const review = await medianCost(() => runGate(withFlaws(count / 5, 5), [], BLOCKED));

  const repository = withFlaws(count / 5, 5);
  const { stdout } = await runGate(repository, ["--format", "json"], BLOCKED);
  const report = JSON.parse(stdout) as { id: string; findings: { id: string }[] };
  const ids = report.findings.map(({ id }) => id);
  assert.equal(ids.length, count);
  let edits = 0;
  return {
    "A first review": review,
    "The next, after an edit to one file": await medianCost(() => {
      repository.write({ [pathOf(0)]: `// Edit ${edits++}\n${source(0, 5)}` });
      return runGate(repository, [], BLOCKED);
    }),
    "`replay` as SARIF": await medianCost(() => {
      return runGate(repository, ["replay", report.id, "--format", "sarif"], BLOCKED);
    }),
    "`dismiss`": await medianCost(() => {
      return runGate(repository, ["dismiss", ids.pop() ?? "", "--reason", "The caller checks it"]);
    }),
  };
}

async function crossChecks(count: number): Promise<Costs> {
  model.play(reporting("P0", ["anthropic"]));
  const cost = await medianCost(() => runGate(withFlaws(count, 1), ["--fresh"], BLOCKED));
  return { "A review with a cross-check": cost };
}

async function ruleFiles(count: number): Promise<Costs> {
  const rules = Array.from({ length: count }, (_, file) => {
    const text = `Part ${file} keeps each price in whole cents.\n`.repeat(8);
    return [`packages/part${file}/AGENTS.md`, text] as const;
  });
  const repository = createRepository({ ...sources(count, 0), ...Object.fromEntries(rules) });
  repository.write(sources(count, 1));
  model.play(() => CLEAN);
  const review = await medianCost(() => runGate(repository, ["--fresh"]));
  assert.ok(model.requests.some(({ raw }) => raw.includes("Part 1 keeps")));
  return { "A review": review };
}

async function toolCalls(count: number): Promise<Costs> {
  const repository = createRepository(sources(1000, 0));
  repository.write(sources(1, 1));
  const options = scratchFolder("options");
  writeFiles(options, { "options.json": JSON.stringify({ maxLookups: count }) });
  const args = ["--config", `${options}/options.json`];
  model.play(({ step }) => {
    const read = { name: "read", input: { path: pathOf(step) } };
    const grep = { name: "grep", input: { pattern: `price${step}x0` } };
    return step < count ? { toolCalls: [step % 2 ? read : grep] } : CLEAN;
  });
  const review = await medianCost(() => runGate(repository, [...args, "--fresh"]));
  assert.ok(model.requests.some(({ toolResults }) => toolResults.length === count));
  return {
    "A review": review,
    "The same again, from the cache": await medianCost(() => runGate(repository, args)),
  };
}

printFigures("quad-review at ten times the size", [
  ...(await growth(20, "findings", findings)),
  ...(await growth(3, "blocking findings", crossChecks)),
  ...(await growth(10, "rule files", ruleFiles)),
  ...(await growth(4, "tool calls by each model", toolCalls)),
]);
await model.close();
