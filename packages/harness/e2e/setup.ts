import { appendFileSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { onTestFinished, vi } from "vitest";
import { harness } from "../src/harness.ts";

export const MODELS = { pi: "mock/think", claude: "sonnet", codex: "gpt-5.5" };
export const signal = new AbortController().signal;

/** One real program, logged in to a scripted model of its own. */
export async function setUp(name, script?) {
  const model = await startModelServer(script);
  const env = await harnessEnvironment(model.url, [name]);
  // A program that is logged out falls back on its vendor's address, which must stay out of reach.
  env.HTTPS_PROXY = model.url;
  const temporary = scratchFolder("tmp");
  vi.stubEnv("TMPDIR", temporary);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await model.close();
  });

  const runner = harness(name, { env });
  const start = (setup = {}) =>
    runner.start({ model: MODELS[name], instructions: "Our instructions.", ...setup });
  return {
    model,
    env,
    runner,
    start,
    ask: async (prompt, setup = {}) => (await start(setup)).ask(prompt, { signal }),
    processes: () => processesIn(temporary),
    files: () => readdirSync(temporary).filter((entry) => entry.includes("-child-")),
  };
}

function processesIn(folder) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
    } catch {
      return false;
    }
  });
}

/** An MCP server's entry in a settings file, and a way to see what the server has done. */
export function loggingServer() {
  const path = join(scratchFolder("log"), "log");
  appendFileSync(path, "");
  const args = [join(import.meta.dirname, "fixtures", "mcp-server.mjs"), path];
  return {
    path,
    entry: { command: process.execPath, args },
    log: () => readFileSync(path, "utf8"),
  };
}

export function serverToml(name, { command, args }) {
  return `[mcp_servers.${name}]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\n`;
}

/** Adds an MCP server named `docs` to the user's own settings. */
export function addUserServer(name, env, entry) {
  const json = JSON.stringify({ mcpServers: { docs: entry } });
  if (name === "pi") writeFiles(env.PI_CODING_AGENT_DIR, { "mcp.json": json });
  if (name === "claude") writeFiles(env.CLAUDE_CONFIG_DIR, { ".claude.json": json });
  if (name === "codex") {
    appendFileSync(join(env.CODEX_HOME, "config.toml"), serverToml("docs", entry));
  }
}

export function updateJson(path, changes) {
  const content = JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...changes });
  writeFiles("/", { [path]: content });
}
