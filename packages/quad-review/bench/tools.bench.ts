// How long a reviewer waits for each tool, through the built CLI, in a repository of 10,000 files of
// 4 KB. A figure runs from the model's call to the request that carries the result, on loopback.

import { setTimeout as sleep } from "node:timers/promises";
import { type Figure, percentile, printFigures } from "@pugi/testkit/bench/measure";
import { createRepository } from "@pugi/testkit/repository";
import { CLEAN, model, runGate } from "./cli.ts";

const RUNS = 3;
/** A quick model's time to its first call, during which the gate reads the tree. */
const THINKING_MS = 2000;
const CALLS = [
  { what: "`grep`, no match", name: "grep", input: { pattern: String.raw`missing\w+\(` } },
  { what: "`grep`, 200 files", name: "grep", input: { pattern: "KEY 7", ignoreCase: true } },
  { what: "`read`", name: "read", input: { path: "src/d7/f7.ts" } },
  { what: "`find`", name: "find", input: { pattern: "f12*.ts" } },
  { what: "`ls`", name: "ls", input: { path: "src" } },
];

function source(file: number): string {
  const line = (index: number) =>
    `export const value${file}_${index} = compute("${index ? "item" : "key"} ${file}");\n`;
  return Array.from({ length: 80 }, (_, index) => line(index)).join("");
}

const files = Array.from(
  { length: 10_000 },
  (_, file) => [`src/d${file % 100}/f${file}.ts`, source(file)] as const,
);
const repository = createRepository();
repository.git("config", "gc.auto", "0");
repository.commit("Start", Object.fromEntries(files));
repository.git("checkout", "-qb", "work");
repository.commit("Edit", { "src/d0/f0.ts": source(1) });
repository.git("repack", "-adq");

let waits: number[][] = [];
let calledAt = 0;
model.play(async ({ step }) => {
  if (step === 0) await sleep(THINKING_MS);
  else waits[step - 1]?.push(performance.now() - calledAt);
  const call = CALLS[step];
  calledAt = performance.now();
  return call ? { toolCalls: [call] } : CLEAN;
});

async function measure(tree: string, flags: string[]): Promise<Figure[]> {
  waits = CALLS.map(() => []);
  for (let run = 0; run < RUNS; run++) {
    await runGate(repository, ["--reviewers", "claude", "--fresh", ...flags]);
  }
  return CALLS.map(({ what }, index) => {
    const median = percentile(waits[index] ?? [], 50);
    const target = { text: "100 ms", met: median <= 100 };
    return { what: `${what}, in ${tree}`, measured: `${Math.round(median)} ms`, target };
  });
}

printFigures("quad-review's tools", [
  ...(await measure("the working tree", [])),
  ...(await measure("a commit", ["--commit", "HEAD"])),
]);
await model.close();
