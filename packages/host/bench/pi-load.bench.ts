// What each packed plugin adds to the start of the real Pi. Two tiny extensions, loaded before and
// after the plugin, clock its import, its factory and its `session_start` handlers inside Pi. The
// same two with nothing between them are the baseline. Pi starts its extension loader for the
// first extension of any kind, and that is not counted. Figures are medians of interleaved runs, after a
// first start in which Pi compiles the plugin's `pi.ts`; that one is reported apart.
// A plugin's `sessionStart` hook runs beside the rest of Pi's start, so its work is not counted.

import { join } from "node:path";
import { pluginNames } from "@pugi/packaging/manifests/workspace";
import { type Contenders, percentile, printFigures, race } from "@pugi/testkit/bench/measure";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin, WORKSPACE } from "@pugi/testkit/pack";
import { installPi } from "@pugi/testkit/pi/install";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";

const TARGET_MS = 15;

const clocks = scratchFolder("clocks");
writeFiles(clocks, {
  "before.mjs": `export default (pi) => {
    globalThis.elapsed = -performance.now();
    pi.on("session_start", () => void (globalThis.elapsed -= performance.now()));
  };`,
  "after.mjs": `export default (pi) => {
    globalThis.elapsed += performance.now();
    pi.on("session_start", () => console.error(globalThis.elapsed + performance.now()));
    pi.registerCommand("nothing", { handler() {} });
  };`,
});

const model = await startModelServer(() => "");
const pi = await installPi({ modelUrl: model.url });
const { root } = createRepository({ "a.txt": "alpha\n" });

async function clock(...folders: string[]): Promise<number> {
  const extensions = [join(clocks, "before.mjs"), ...folders, join(clocks, "after.mjs")];
  const args = extensions.flatMap((path) => ["--extension", path]);
  const { stderr } = await pi.run(root, "/nothing", { args });
  if (!(Number(stderr) > 0)) throw new Error(`Pi did not start cleanly: ${stderr}`);
  return Number(stderr);
}

const contenders: Contenders<string> = { baseline: () => clock() };
const firstStarts: number[] = [];
for (const name of await pluginNames(WORKSPACE)) {
  const { folder } = await packPlugin(name);
  firstStarts.push(await clock(folder));
  contenders[name] = () => clock(folder);
}

const { baseline = 0, ...times } = await race(contenders);
await model.close();
printFigures("Added to Pi's start", [
  ...Object.entries(times).map(([name, time]) => ({
    what: name,
    measured: `${(time - baseline).toFixed(1)} ms`,
    target: { text: `${TARGET_MS} ms`, met: time - baseline <= TARGET_MS },
  })),
  {
    what: "The first start after an install",
    measured: `${percentile(firstStarts, 50).toFixed(0)} ms`,
  },
]);
