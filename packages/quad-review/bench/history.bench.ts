// The history search on generated histories of 10,000 and 100,000 commits to 2,000 files. Each commit
// rewrites one function, and a tenth of them go to one busy file. The second commit is a fix, and the
// change undoes it. Every search runs in a new process, as it does in the gate; memory is that
// process's peak. "Warm" means that an earlier search has cached the list of commits.

import { join } from "node:path";
import { describeCost, medianCost } from "@pugi/testkit/bench/growth";
import { type Figure, printFigures } from "@pugi/testkit/bench/measure";
import { measureProcess } from "@pugi/testkit/bench/process";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { scratchFolder } from "@pugi/testkit/scratch";
import { withCommas } from "@pugi/toolkit/text/format";
import { gitList } from "../src/helpers/git/run.ts";
import { FLOORS, timeFloor } from "./history/floors.ts";
import { generateHistory } from "./history/generate.ts";

const SEARCH_ONCE = join(import.meta.dirname, "history", "search-once.ts");
const TARGET = { ms: 2000, megabytes: 300 };

const env = cleanEnvironment();

for (const commits of [10_000, 100_000]) {
  const root = scratchFolder("history");
  await generateHistory(root, commits);
  const paths = await gitList({ root }, ["diff", "--name-only", "-z", "main", "undo-quiet"]);
  const first = await search(root, "undo-quiet");
  const floor = await timeFloor("list", { root }, "main", paths);
  printFigures(`History search, ${withCommas(commits)} commits`, [
    { what: "First search of the clone, three files", measured: describeCost(first) },
    { what: FLOORS.list.label, measured: describeCost({ ms: floor }) },
    await warm("Warm, the same files", root, "undo-quiet"),
    await warm("Warm, a file with a tenth of the commits", root, "undo-busy"),
  ]);
}

async function warm(what: string, root: string, branch: string): Promise<Figure> {
  const cost = await medianCost(() => search(root, branch));
  const met = cost.ms < TARGET.ms && cost.megabytes < TARGET.megabytes;
  const target = { text: `under ${describeCost(TARGET)}`, met };
  return { what, measured: describeCost(cost), target };
}

async function search(root: string, branch: string): Promise<typeof TARGET> {
  const args = [SEARCH_ONCE, root, branch];
  const { stdout, megabytes } = await measureProcess(args, { cwd: root, env });
  return { ms: Number(stdout), megabytes };
}
