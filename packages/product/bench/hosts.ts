import { delimiter, dirname } from "node:path";
import { installClaude } from "@pugi/testkit/hosts/claude";
import { installCodex } from "@pugi/testkit/hosts/codex";
import { CodexServer } from "@pugi/testkit/hosts/codex-server";
import { openJsonLines } from "@pugi/testkit/hosts/json-lines";
import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import type { Installed, PluginFolder } from "@pugi/testkit/hosts/setup";
import { configureClaude, DUMMY_KEY } from "@pugi/testkit/model/homes";
import type { ToolCall } from "@pugi/testkit/model/script";
import { installPi } from "@pugi/testkit/pi/install";
import { installProgram } from "@pugi/testkit/programs";
import { scratchFolder } from "@pugi/testkit/scratch";

export interface BenchHost extends Pick<Installed, "program" | "env"> {
  name: string;
  shellCall(command: string): ToolCall;
  /** A session with no screen, where the end of a turn is an event. */
  openSession(cwd: string): Promise<Session>;
  /** Absent where plugins have no slash commands. */
  terminal?: { ready: RegExp; prepare?(cwd: string): void };
}

interface Session {
  prompt(text: string): Promise<void>;
  close(): Promise<void>;
}

interface Setup {
  plugins: PluginFolder[];
  modelUrl: string;
  env: Record<string, string>;
}

export const HOSTS = [pi, openCode, claudeCode, codex];

/** Wherever a command runs, it has the same reviewers and the same planner. */
export async function setupOf(plugins: PluginFolder[], modelUrl: string): Promise<Setup> {
  const env = {
    ...configureClaude(scratchFolder("claude"), modelUrl),
    PATH: [dirname(await installProgram("claude")), dirname(process.execPath)].join(delimiter),
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: modelUrl,
    GEMINI_API_KEY: DUMMY_KEY,
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    PUGI_API_KEY: DUMMY_KEY,
    PUGI_BASE_URL: `${modelUrl}/v1`,
  };
  return { plugins, modelUrl, env };
}

async function pi({ plugins, modelUrl, env }: Setup): Promise<BenchHost> {
  const host = await installPi({ folders: plugins.map(({ folder }) => folder), modelUrl, env });
  return {
    ...basics("Pi", host),
    terminal: { ready: /%\/\d+/ },
    async openSession(cwd) {
      const lines = openJsonLines<{ type: string }>(host, cwd, ["--mode", "rpc"]);
      return {
        async prompt(message) {
          await lines.ask({ type: "prompt", message }, is("agent_settled"));
        },
        close: () => lines.close(),
      };
    },
  };
}

async function openCode(setup: Setup): Promise<BenchHost> {
  const host = await installOpenCode(setup);
  return {
    ...basics("OpenCode", host),
    terminal: { ready: /Build · m1 mock/ },
    async openSession(cwd) {
      const server = await host.serve(cwd);
      const session = await server.newSession();
      return { prompt: (text) => session.prompt(text), close: server.close };
    },
  };
}

export async function claudeCode(setup: Setup): Promise<BenchHost> {
  const host = await installClaude(setup);
  return {
    ...basics("Claude Code", host),
    terminal: { ready: /accept edits on/, prepare: (cwd) => host.answerFirstRunQuestions(cwd) },
    async openSession(cwd) {
      const formats = ["--input-format", "stream-json", "--output-format", "stream-json"];
      const lines = openJsonLines<{ type: string }>(host, cwd, ["-p", "--verbose", ...formats]);
      return {
        async prompt(content) {
          await lines.ask({ type: "user", message: { role: "user", content } }, is("result"));
        },
        close: () => lines.close(),
      };
    },
  };
}

export async function codex(setup: Setup): Promise<BenchHost> {
  const host = await installCodex(setup);
  return {
    ...basics("Codex", host),
    async openSession(cwd) {
      const server = await CodexServer.open(host, cwd);
      const thread = await server.newThread();
      return {
        prompt: async (text) => {
          await server.prompt(thread, text);
        },
        close: () => server.close(),
      };
    },
  };
}

type Basics = Pick<BenchHost, "program" | "env" | "shellCall">;

function basics(name: string, host: Basics): Basics & { name: string } {
  const { program, env } = host;
  return { name, program, env, shellCall: (command) => host.shellCall(command) };
}

function is(type: string): (received: { type: string }) => boolean {
  return (received) => received.type === type;
}
