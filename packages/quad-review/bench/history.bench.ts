// The history search on a generated history of 100,000 commits to 2,000 files. Each commit rewrites
// one function, and a tenth of them go to one busy file. The second commit is a fix, and the change
// undoes it. Every search runs in a new process, as it does in the gate; memory is that process's
// peak. "Warm" means that an earlier search has cached the list of commits.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Figure, percentile, printFigures } from "@pugi/testkit/bench/measure";
import { execaNode } from "execa";
import { generateHistory } from "./history/generate.ts";

interface Measurement {
  ms: number;
  megabytes: number;
}

const COMMITS = 100_000;
const ROUNDS = 3;
const TARGET: Measurement = { ms: 2000, megabytes: 300 };

const folder = await mkdtemp(join(tmpdir(), "pugi-history-"));
try {
  await generateHistory(folder, COMMITS);
  const cold = await search("undo-quiet");
  printFigures("History search, 100,000 commits", [
    { what: "First search of the clone", measured: describe(cold) },
    await warm("Warm, three files with 45 commits each", "undo-quiet"),
    await warm("Warm, a file with 10,000 commits", "undo-busy"),
  ]);
} finally {
  await rm(folder, { recursive: true, force: true });
}

async function warm(what: string, branch: string): Promise<Figure> {
  const runs: Measurement[] = [];
  for (let round = 0; round < ROUNDS; round++) runs.push(await search(branch));
  const ms = percentile(
    runs.map((run) => run.ms),
    50,
  );
  const megabytes = Math.max(...runs.map((run) => run.megabytes));
  const met = ms < TARGET.ms && megabytes < TARGET.megabytes;
  return {
    what,
    measured: describe({ ms, megabytes }),
    target: { text: `under ${describe(TARGET)}`, met },
  };
}

async function search(branch: string): Promise<Measurement> {
  const script = join(import.meta.dirname, "history", "search-once.ts");
  const { stdout } = await execaNode(script, [folder, branch], {
    env: { PUGI_HOME: join(folder, "home") },
  });
  return JSON.parse(stdout) as Measurement;
}

function describe({ ms, megabytes }: Measurement): string {
  return `${(ms / 1000).toFixed(2)} s, ${Math.round(megabytes)} MB`;
}
