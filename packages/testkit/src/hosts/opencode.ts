import { join } from "node:path";
import { execa } from "execa";
import { DUMMY_KEY } from "../model/homes.ts";
import type { ToolCall } from "../model/script.ts";
import { writeFiles } from "../repository.ts";
import { openTerminal, type Terminal } from "../terminal.ts";
import { waitUntil } from "../wait.ts";
import { type HostSetup, type Installed, prepare, type Run, runHost } from "./setup.ts";

export interface OpenCodeSetup extends HostSetup {
  /** By plugin name. */
  options?: Record<string, object>;
  /** Added to `opencode.json`. */
  config?: object;
}

const OFFLINE = {
  npm_config_offline: "true",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_CLAUDE_CODE: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
  OPENCODE_DISABLE_EXTERNAL_SKILLS: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
};

/** Offers `mock/m1`, which is the default, `mock/m2`, and `mock/think`, which reasons. */
export async function installOpenCode(setup: OpenCodeSetup): Promise<OpenCode> {
  const host = await prepare("opencode", setup);
  const mock = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${setup.modelUrl}/v1`, apiKey: DUMMY_KEY },
    models: { m1: { cost: { input: 3, output: 15 } }, m2: {}, think: { reasoning: true } },
  };
  const config = {
    $schema: "https://opencode.ai/config.json",
    model: "mock/m1",
    enabled_providers: ["mock"],
    provider: { mock },
    // A title would be one more model request for each session.
    agent: { title: { disable: true } },
    share: "disabled",
    lsp: false,
    formatter: false,
    plugin: host.plugins.map(({ name, folder }) => {
      return setup.options?.[name] ? [folder, setup.options[name]] : folder;
    }),
    ...setup.config,
  };
  writeFiles(join(host.home, ".config", "opencode"), {
    "opencode.json": JSON.stringify(config),
    "tui.json": JSON.stringify({ plugin: host.plugins.map(({ folder }) => folder) }),
  });
  return new OpenCode({ ...host, env: { ...host.env, ...OFFLINE } });
}

/** How a scripted child calls one of the tools that a plugin gave it. */
export function childToolCall(plugin: string, name: string, input: object): ToolCall {
  return { name: `${plugin.replaceAll("-", "_")}_child_tool`, input: { name, input } };
}

export class OpenCode {
  readonly program: string;
  readonly env: Record<string, string>;

  constructor({ program, env }: Installed) {
    this.program = program;
    this.env = env;
  }

  /** `opencode run --command`. */
  run(cwd: string, command: string, line = ""): Promise<Run> {
    // OpenCode would put quotes around an argument that holds a space.
    const words = line.split(" ").filter(Boolean);
    return runHost(this, cwd, ["run", "--command", command, "--", ...words]);
  }

  async serve(cwd: string): Promise<OpenCodeServer> {
    const options = {
      cwd,
      env: this.env,
      extendEnv: false,
      stdin: "ignore",
      reject: false,
    } as const;
    const server = execa(this.program, ["serve", "--port", "0"], { ...options, all: true });
    let output = "";
    server.all.on("data", (chunk) => (output += String(chunk)));
    const url = await waitUntil(
      () => /listening on (http\S+)\s/.exec(output)?.[1],
      () => `OpenCode to listen:\n${output}`,
    );
    return new OpenCodeServer(url, async () => {
      server.kill();
      await server;
    });
  }

  async openTui(cwd: string, size: { width?: number; height?: number } = {}): Promise<Terminal> {
    const terminal = await openTerminal([this.program], {
      cwd,
      env: this.env,
      height: 40,
      ...size,
    });
    await terminal.waitFor(/Ask anything[^]*Build.*m1/);
    // The commands arrive later, and until then a slash command would go to the model as a prompt.
    await terminal.type("/init");
    await terminal.waitFor("AGENTS.md");
    await terminal.press("C-u");
    await terminal.waitForGone("/init");
    return terminal;
  }

  shellCall(command: string): ToolCall {
    return { name: "bash", input: { command, description: "Run a command" } };
  }

  writeCall(filePath: string, content: string): ToolCall {
    return { name: "write", input: { filePath, content } };
  }
}

export class OpenCodeServer {
  readonly url: string;
  readonly close: () => Promise<void>;

  constructor(url: string, close: () => Promise<void>) {
    this.url = url;
    this.close = close;
  }

  /** The reply's JSON, whatever its status: a handled command always answers 500. */
  async request<Reply = unknown>(method: string, path: string, body?: object): Promise<Reply> {
    const headers = { "content-type": "application/json" };
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    return JSON.parse((await response.text()) || "null") as Reply;
  }

  async newSession(): Promise<OpenCodeSession> {
    return this.session((await this.request<{ id: string }>("POST", "/session", {})).id);
  }

  session(id: string): OpenCodeSession {
    return new OpenCodeSession(this, id);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

interface StoredMessage {
  info: { id: string; role: string };
  parts: { type: string; text?: string }[];
}

export class OpenCodeSession {
  readonly id: string;
  readonly #server: OpenCodeServer;

  constructor(server: OpenCodeServer, id: string) {
    this.#server = server;
    this.id = id;
  }

  /** Resolves when the turn has ended. */
  async prompt(text: string): Promise<void> {
    await this.#server.request("POST", `/session/${this.id}/message`, {
      parts: [{ type: "text", text }],
    });
  }

  /** Resolves to what the command posted. */
  async command(command: string, line = ""): Promise<string> {
    const before = await this.messages();
    await this.#server.request("POST", `/session/${this.id}/command`, { command, arguments: line });
    const added = (await this.messages()).filter(({ id }) => !before.some((old) => old.id === id));
    return added.map(({ text }) => text).join("\n");
  }

  async messages(): Promise<{ id: string; role: string; text: string }[]> {
    const stored = await this.#server.request<StoredMessage[]>(
      "GET",
      `/session/${this.id}/message`,
    );
    return stored.map(({ info: { id, role }, parts }) => {
      const texts = parts.filter(({ type }) => type === "text").map(({ text }) => text);
      return { id, role, text: texts.join("\n") };
    });
  }
}
