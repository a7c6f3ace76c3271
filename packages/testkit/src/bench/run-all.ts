// Runs each packages/*/bench/*.bench.ts, one at a time. Arguments keep the paths that contain them.

import { globSync } from "node:fs";
import { execa, execaNode } from "execa";

const filters = process.argv.slice(2);
const benchmarks = globSync("packages/*/bench/*.bench.ts")
  .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)))
  .toSorted();
if (benchmarks.length === 0) throw new Error(`No benchmark matches ${filters.join(" or ")}.`);

await execa("pnpm", ["build"]);
for (const benchmark of benchmarks) {
  const { failed } = await execaNode(benchmark, { stdio: "inherit", reject: false });
  if (failed) process.exitCode = 1;
}
