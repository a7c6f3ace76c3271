import { UserError } from "@pugi/toolkit/errors";
import type { Plugin } from "../contract/plugin.ts";
import type { ChildSetup, ExtraTool, Model, Runner } from "../contract/runner.ts";
import {
  answer,
  type Client,
  type Config,
  modelName,
  type Rule,
  type ToolDefinition,
} from "./api.ts";
import type { ChildSession } from "./child.ts";

const CHILD_TOOL_SUFFIX = "_child_tool";

/** OpenCode's own tools that write, delegate, ask, or read past the repository's boundary. */
const NEVER_OFFERED = new Set(
  `apply_patch bash batch edit execute glob grep invalid list lsp plan_enter plan_exit question read
  skill task todoread todowrite write`.split(/\s+/),
);
const READ_ONLY = new Set(["webfetch", "websearch", "codesearch"]);

/**
 * The host's models as child sessions. OpenCode's `grep` shows lines of secret files, and its list
 * of tools is fixed at start-up, so a child has none of them: one tool of ours leads to the rest.
 */
export class Children {
  readonly toolName: string;
  readonly #client: Client;
  readonly #plugin: Plugin;
  readonly #sessions = new Map<string, ChildSession>();
  #config: Config = {};

  constructor(client: Client, plugin: Plugin) {
    this.#client = client;
    this.#plugin = plugin;
    this.toolName = plugin.name.replaceAll("-", "_") + CHILD_TOOL_SUFFIX;
  }

  get(sessionId: string | undefined): ChildSession | undefined {
    return sessionId === undefined ? undefined : this.#sessions.get(sessionId);
  }

  /** An agent that the user has defined stays theirs: a session's rules outrank its agent's. */
  register(config: Config, agentNames: string[]): void {
    this.#config = config;
    const agent = { mode: "subagent", hidden: true, permission: { "*": "deny" } };
    config.agent ??= {};
    const { task = {} } = config.permission ?? {};
    const delegation: Record<string, string> =
      typeof task === "string" ? { "*": task } : { ...task };
    for (const name of [this.#ownAgent, ...agentNames]) {
      if (Object.hasOwn(config.agent, name)) continue;
      config.agent[name] = { ...agent };
      delegation[name] = "deny";
    }
    // The user's own agent is offered neither these agents nor their tool.
    config.permission = { ...config.permission, task: delegation, [this.toolName]: "deny" };
  }

  runner(parentId: string): Runner {
    return {
      name: "opencode",
      label: "OpenCode",
      models: () => this.#models(),
      extraTools: () => this.#extraTools(),
      start: (setup) => this.#start(parentId, setup),
    };
  }

  get tool(): ToolDefinition {
    return {
      description: "Calls one of the tools that the system prompt lists.",
      args: {
        name: { type: "string", description: "The tool's name" },
        input: { type: "object", description: "Its input", additionalProperties: true },
      },
      execute: async ({ name, input }, { sessionID, abort }) => {
        const child = this.get(sessionID);
        if (!child) throw new Error(`Only sessions of ${this.#plugin.name} can use this tool.`);
        return child.runTool(String(name), input, abort);
      },
    };
  }

  systemPrompt({ setup }: ChildSession): string {
    const tools = Object.entries(setup.tools ?? {}).map(([name, { description, parameters }]) => {
      return `- ${name}: ${description}\n  Input: ${JSON.stringify(parameters)}`;
    });
    if (tools.length === 0) return setup.instructions;
    return `${setup.instructions}\n\nCall these tools through ${this.toolName}:\n${tools.join("\n")}`;
  }

  /** A second check behind the session's rules, which a fork of OpenCode might not apply. */
  checkCall(child: ChildSession, tool: string, input: unknown): void {
    if (tool === this.toolName || tool === "invalid") return;
    const isSelected = child.setup.extraTools?.some((name) => {
      return name.endsWith("_*") ? tool.startsWith(name.slice(0, -1)) : tool === name;
    });
    if (!isSelected || NEVER_OFFERED.has(tool)) throw new Error(`${tool} is not available here.`);
    child.reportTool(tool, input);
  }

  async closeAll(): Promise<void> {
    await Promise.allSettled([...this.#sessions.values()].map((child) => child.close()));
  }

  get #ownAgent(): string {
    return `${this.#plugin.name}-child`;
  }

  async #start(parentID: string, setup: ChildSetup): Promise<ChildSession> {
    if (!(await this.#models()).some(({ id }) => id === setup.model)) {
      throw new UserError(`OpenCode has no model ${setup.model}.`, "See `opencode models`.");
    }
    const { ChildSession } = await import("./child.ts");
    const { childTools } = await import("../command/tool.ts");
    const tools = await childTools(setup);
    const allowed = [...(setup.extraTools ?? [])];
    if (Object.keys(tools).length > 0) allowed.push(this.toolName);
    const permission: Rule[] = [
      { permission: "*", pattern: "*", action: "deny" },
      ...allowed.map((name): Rule => ({ permission: name, pattern: "*", action: "allow" })),
    ];
    const body = { parentID, title: `${this.#plugin.name}: ${setup.model}`, permission };
    const { id } = await answer(this.#client.session.create({ body }));

    const named = this.#config.agent?.[setup.agentName ?? ""];
    const agentName = named && !named.disable ? setup.agentName : this.#ownAgent;
    const forget = () => this.#sessions.delete(id);
    const child = new ChildSession(this.#client, id, { ...setup, tools, agentName }, forget);
    this.#sessions.set(id, child);
    return child;
  }

  /** The user's default comes first. The providers hold keys, so only names are passed on. */
  async #models(): Promise<Model[]> {
    const { providers } = await answer(this.#client.config.providers());
    const models = providers.flatMap((provider) => {
      return Object.entries(provider.models).map(([id, { name, variants }]) => ({
        id: `${provider.id}/${id}`,
        label: `${name} (${provider.name})`,
        efforts: Object.keys(variants ?? {}),
      }));
    });
    const rank = ({ id }: Model) => (id === this.#config.model ? 0 : 1);
    return models.toSorted((one, other) => rank(one) - rank(other));
  }

  /** OpenCode does not list the tools of an MCP server, so a server is offered as a whole. */
  async #extraTools(): Promise<ExtraTool[]> {
    const [model] = await this.#models();
    if (!model) return [];
    const { providerID: provider, modelID } = modelName(model.id);
    const [tools, servers] = await Promise.all([
      answer(this.#client.tool.list({ query: { provider, model: modelID } })),
      answer(this.#client.mcp.status()),
    ]);
    const single = tools
      .filter(({ id }) => !NEVER_OFFERED.has(id) && !id.endsWith(CHILD_TOOL_SUFFIX))
      .filter(({ id }) => !Object.hasOwn(this.#plugin.tools ?? {}, id))
      .map(({ id, description }) => ({ name: id, description, readOnly: READ_ONLY.has(id) }));
    const whole = Object.entries(servers)
      .filter(([, { status }]) => status === "connected")
      .map(([server]) => ({
        name: `${server.replace(/[^\w-]/g, "_")}_*`,
        description: `Every tool of the MCP server ${server}`,
        readOnly: false,
      }));
    return [...single, ...whole];
  }
}
