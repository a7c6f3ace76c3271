import { readdirSync } from "node:fs";
import { join } from "node:path";
import { MARKETPLACE_NAME } from "@pugi/host/manifests/marketplace";
import { execa } from "execa";
import { configureCodex } from "../model/homes.ts";
import {
  type HostSetup,
  type Installed,
  installFromMarketplace,
  prepare,
  type Run,
  runHost,
  type ToolCall,
} from "./setup.ts";

export interface CodexRun extends Run {
  sessionId: string;
  /**
   * The shell commands that the agent ran. Codex leaves out one that fails at once in its sandbox;
   * look for that in what the model was told.
   */
  commands: { exitCode: number; output: string }[];
}

interface Event {
  type: string;
  thread_id?: string;
  item?: { type: string; exit_code: number; aggregated_output: string };
}

/** The plugins' hooks are trusted, as a user would do with `/hooks`. */
export async function installCodex(setup: HostSetup): Promise<Codex> {
  const host = await prepare("codex", setup);
  // The newer models call tools only from code.
  Object.assign(host.env, configureCodex(host.home, setup.modelUrl, 'model = "gpt-5.5"'));
  await installFromMarketplace(host, "add");
  await trustHooks(host);
  return new Codex(host);
}

export class Codex {
  readonly program: string;
  readonly env: Record<string, string>;

  constructor({ program, env }: Installed) {
    this.program = program;
    this.env = env;
  }

  /** `codex exec`. Without `sandbox` it stands for a user who approves each command. */
  async run(
    cwd: string,
    prompt: string,
    { resume, sandbox = "danger-full-access" }: { resume?: string; sandbox?: string } = {},
  ): Promise<CodexRun> {
    const flags = ["--json", "--skip-git-repo-check", "--sandbox", sandbox];
    const run = await runHost(this, cwd, [
      "exec",
      ...flags,
      ...(resume ? ["resume", resume] : []),
      prompt,
    ]);
    const events = run.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line) as Event);
    const commands = events.flatMap(({ type, item }) => {
      const isCommand = type === "item.completed" && item?.type === "command_execution";
      return isCommand ? [{ exitCode: item.exit_code, output: item.aggregated_output }] : [];
    });
    return { ...run, commands, sessionId: events[0]?.thread_id ?? "" };
  }

  skillFolder(plugin: string): string {
    const versions = join(this.env.CODEX_HOME ?? "", "plugins", "cache", MARKETPLACE_NAME, plugin);
    return join(versions, readdirSync(versions)[0] ?? "", "hosts", "skills", plugin);
  }

  /** What a model that follows the plugin's skill runs. `line` is shell text. */
  skillCall(plugin: string, line = ""): ToolCall {
    return this.shellCall(`node '${this.skillFolder(plugin)}/run.mjs' ${line}`);
  }

  /** A call of one of a plugin's own tools. */
  toolCall(plugin: string, tool: string, input: object): ToolCall {
    return { name: `mcp__${plugin.replaceAll("-", "_")}.${tool}`, input };
  }

  shellCall(cmd: string): ToolCall {
    // A login shell would reset PATH.
    return { name: "exec_command", input: { cmd, login: false, yield_time_ms: 120_000 } };
  }

  writeCall(path: string, content: string): ToolCall {
    const lines = content.replace(/\n$/, "").replace(/^/gm, "+");
    return {
      name: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${path}\n${lines}\n*** End Patch\n`,
    };
  }
}

async function trustHooks({ program, env, home }: Installed): Promise<void> {
  const server = execa(program, ["app-server"], { cwd: home, env, extendEnv: false });
  const lines = server[Symbol.asyncIterator]();

  async function call(id: number, method: string, params: object): Promise<unknown> {
    server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const reply = JSON.parse(line.value) as { id?: number; result?: unknown };
      if (reply.id === id && reply.result) return reply.result;
      if (reply.id === id) throw new Error(`Codex refused ${method}: ${line.value}`);
    }
    throw new Error(`Codex ended before it answered ${method}.`);
  }

  try {
    await call(1, "initialize", { clientInfo: { name: "test", version: "1" } });
    const listed = await call(2, "hooks/list", { cwds: [home] });
    const { data } = listed as { data: { hooks: { key: string; currentHash: string }[] }[] };
    const trusted = data
      .flatMap(({ hooks }) => hooks)
      .map(({ key, currentHash }) => {
        return [key, { trusted_hash: currentHash }] as const;
      });
    const edit = {
      keyPath: "hooks.state",
      mergeStrategy: "upsert",
      value: Object.fromEntries(trusted),
    };
    await call(3, "config/batchWrite", { edits: [edit] });
  } finally {
    server.stdin.end();
    await lines.return?.();
  }
}
