import module from "node:module";
import type { Plugin } from "./contract/plugin.ts";

const OLDEST_NODE = { major: 20, minor: 19 };

type Load = () => Promise<{ plugin: Plugin }>;

/**
 * The whole of a `bin.ts`. It imports nothing else, so that an old Node gets as far as the check.
 * There is nothing to await: one top-level `await` stops the bundler from merging small chunks.
 */
export function launch(load: Load): void {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < OLDEST_NODE.major || (major === OLDEST_NODE.major && minor < OLDEST_NODE.minor)) {
    const needed = `${OLDEST_NODE.major}.${OLDEST_NODE.minor}`;
    process.stderr.write(
      `This command needs Node ${needed} or later, and ${process.execPath} is ${process.version}. Put a newer Node first on PATH.\n`,
    );
    process.exitCode = 3;
    return;
  }
  // Node 20 has no compile cache.
  module.enableCompileCache?.();
  void start(load);
}

async function start(load: Load): Promise<void> {
  if (process.argv[2] === "--from-host") {
    const [{ serveHost }, { plugin }] = await Promise.all([
      import("./claude-codex/serve.ts"),
      load(),
    ]);
    return serveHost(plugin, process.argv.slice(3));
  }
  const [{ runCli }, { plugin }] = await Promise.all([import("./cli/run.ts"), load()]);
  await runCli(plugin);
}
