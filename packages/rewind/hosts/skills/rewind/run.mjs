/* oxlint-disable -- Generated from packages/packaging/src/manifests/templates/run.ts. Do not edit. */
// Starts the CLI from the plugin around this skill, or from PATH if the skill was copied alone.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const NAME = "rewind";
const COULD_NOT_RUN = 3;
const plugin = fileURLToPath(new URL("../../..", import.meta.url));
const isInPlugin = existsSync(join(plugin, "hosts", "claude-module.js"));
const bundle = packageFolders()
  .map((folder) => join(folder, "dist", "bin.js"))
  .find((path) => existsSync(path));

if (bundle) await import(pathToFileURL(bundle).href);
else if (isInPlugin)
  fail(
    "rewind is not built. Run `npx -y pnpm@12 build` in its checkout, then install the plugin again.",
  );
else await runInstalled();

/** On Windows a checkout has no link to the bundle, and npm's command is a script for cmd.exe. */
function packageFolders() {
  if (isInPlugin) return [plugin, join(plugin, "..", "..", "packages", NAME)];
  const folders = process.platform === "win32" ? (process.env.PATH ?? "").split(delimiter) : [];
  return folders.flatMap((folder) => [
    join(folder, "node_modules", "@pugi", `plugin-${NAME}`),
    join(folder, "node_modules", "pugi-plugins", "packages", NAME),
  ]);
}

async function runInstalled() {
  const { spawn } = await import("node:child_process");
  const child = spawn(NAME, process.argv.slice(2), { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code) => (process.exitCode = code ?? COULD_NOT_RUN));
  child.on("error", () =>
    fail(
      "rewind is not on PATH. In a checkout of its repository, run `npx -y pnpm@12 build` and `npm install --global ./packages/rewind`.",
    ),
  );
}

function fail(message) {
  // Of a hook that fails, Codex shows only the exit code.
  if (process.argv.slice(2).join(" ") === "--from-host hook") {
    process.stdout.write(JSON.stringify({ systemMessage: message }));
    return;
  }
  process.stderr.write(`${message}\n`);
  process.exitCode = COULD_NOT_RUN;
}
