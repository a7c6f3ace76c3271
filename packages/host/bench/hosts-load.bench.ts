// What each packed plugin costs OpenCode, Claude Code and Codex when it has nothing to do.
//
// OpenCode: inside the real terminal interface, a wrapper clocks the import and the start of each
// plugin's server half, and another those of its TUI half. Figures are medians over several starts.
// Claude Code and Codex start a process for each hook: one whose event the plugin does not handle
// is raced against an empty Node.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pluginNames } from "@pugi/packaging/manifests/workspace";
import { percentile, printFigures, race } from "@pugi/testkit/bench/measure";
import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin, WORKSPACE } from "@pugi/testkit/pack";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { waitUntil } from "@pugi/testkit/wait";

const TARGET_MS = 15;
const STARTS = 5;

const folders: Record<string, string> = {};
const names = process.argv.length > 2 ? process.argv.slice(2) : await pluginNames(WORKSPACE);
for (const name of names) folders[name] = (await packPlugin(name)).folder;

const clock = scratchFolder("clock");
const log = join(clock, "times");

function wrapper(half: string, entry: string, start: string): string {
  return `import { appendFileSync } from "node:fs";
    export default { id: "clock", async ${half}(input) {
      for (const [name, folder] of Object.entries(${JSON.stringify(folders)})) {
        const began = performance.now();
        const module = (await import(folder + "/${entry}")).default;
        await ${start};
        appendFileSync(${JSON.stringify(log)}, \`\${name} ${half} \${performance.now() - began}\\n\`);
      }
      return {};
    } };`;
}

writeFiles(clock, {
  times: "",
  "package.json": JSON.stringify({
    name: "clock",
    type: "module",
    exports: { "./server": "./server.js", "./tui": "./tui.js" },
  }),
  "server.js": wrapper("server", "hosts/opencode.js", "(await module.server(input)).config({})"),
  "tui.js": wrapper("tui", "dist/opencode-tui.js", "module.tui(input)"),
});

function times(prefix = ""): number[] {
  const lines = readFileSync(log, "utf8").split("\n").slice(0, -1);
  return lines.filter((line) => line.startsWith(prefix)).map((line) => Number(line.split(" ")[2]));
}

const model = await startModelServer(() => "");
const opencode = await installOpenCode({
  plugins: [{ name: "clock", folder: clock }],
  modelUrl: model.url,
});
const { root } = createRepository({ "a.txt": "alpha\n" });
for (let start = 1; start <= STARTS; start++) {
  const terminal = await opencode.openTui(root);
  const isLoaded = () => times().length >= start * names.length * 2;
  await waitUntil(isLoaded, () => "every plugin to load").finally(() => terminal.close());
}
await model.close();

printFigures(
  "Added to OpenCode's start (server half + TUI half)",
  names.map((name) => {
    const [server = 0, tui = 0] = ["server", "tui"].map((half) =>
      percentile(times(`${name} ${half}`), 50),
    );
    const target = { text: `${TARGET_MS} ms`, met: server + tui <= TARGET_MS };
    return { what: name, measured: `${server.toFixed(1)} + ${tui.toFixed(1)} ms`, target };
  }),
);

async function node(...args: string[]): Promise<void> {
  const input = JSON.stringify({ hook_event_name: "PostToolUse", session_id: "s", cwd: root });
  execFileSync(process.execPath, args, { input, env: opencode.env });
}

const hooks = names.map((name) => {
  const launcher = join(folders[name] ?? "", "hosts", "skills", name, "run.mjs");
  return [name, () => node(launcher, "--from-host", "hook")] as const;
});
writeFiles(clock, { "empty.mjs": "" });
const costs = await race({
  "An empty Node": () => node(join(clock, "empty.mjs")),
  ...Object.fromEntries(hooks),
});
printFigures(
  "One hook in Claude Code or Codex, before the plugin's own work",
  Object.entries(costs).map(([what, time]) => ({ what, measured: `${time.toFixed(0)} ms` })),
);
