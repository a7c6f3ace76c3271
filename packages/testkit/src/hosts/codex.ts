import { readdirSync } from "node:fs";
import { join } from "node:path";
import { MARKETPLACE_NAME } from "@pugi/packaging/manifests/marketplace";
import { configureCodex } from "../model/homes.ts";
import type { ToolCall } from "../model/script.ts";
import { CodexServer } from "./codex-server.ts";
import {
  type HostSetup,
  type Installed,
  installFromMarketplace,
  prepare,
  type Run,
  runHost,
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
  const server = await CodexServer.open(host, host.home);
  await server.trustHooks().finally(() => server.close());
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

  /** The same, asking for approval to run outside the sandbox, as the skill says to. */
  approvedSkillCall(plugin: string, line = ""): ToolCall {
    const call = this.skillCall(plugin, line);
    const request = { sandbox_permissions: "require_escalated", justification: "The skill asks." };
    return { ...call, input: { ...(call.input as object), ...request } };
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
