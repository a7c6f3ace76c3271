import { addAbortSignal } from "node:stream";
import { fileURLToPath } from "node:url";
import { readLines } from "@pugi/toolkit/text/json";
import { cliHost } from "../cli/host.ts";
import type { Host } from "../contract/host.ts";
import type { Plugin } from "../contract/plugin.ts";
import { answerMcp, type McpMessage } from "./mcp-answer.ts";

/** Codex describes the calling turn to a server that declares this capability. */
const SANDBOX_STATE = "codex/sandbox-state-meta";

interface CodexMessage extends McpMessage {
  params?: McpMessage["params"] & {
    requestId?: string | number;
    _meta?: { threadId?: string; [SANDBOX_STATE]?: { sandboxCwd?: string } };
  };
}

/** Offers a plugin's tools to Codex, which runs an MCP server outside the sandbox of its shell. */
export async function serveMcp(plugin: Plugin): Promise<void> {
  const { host } = cliHost();
  const server = {
    name: plugin.name,
    tools: plugin.tools ?? {},
    experimental: { [SANDBOX_STATE]: {} },
  };
  const running = new Map<unknown, AbortController>();

  async function serve(message: CodexMessage): Promise<void> {
    const cancel = new AbortController();
    running.set(message.id, cancel);
    const reply = await answerMcp(server, message, {
      ...host,
      ...caller(message),
      signal: cancel.signal,
    });
    running.delete(message.id);
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  }

  function receive(message: CodexMessage): void {
    if (message.method === "notifications/cancelled") {
      running.get(message.params?.requestId)?.abort();
    } else if (message.id !== undefined) void serve(message);
  }

  try {
    for await (const line of readLines(addAbortSignal(host.signal, process.stdin))) {
      receive(JSON.parse(line) as CodexMessage);
    }
  } catch (error) {
    if (!host.signal.aborted) throw error;
  } finally {
    for (const cancel of running.values()) cancel.abort();
  }
}

function caller({ params }: CodexMessage): Partial<Host> {
  const id = params?._meta?.threadId;
  const folder = params?._meta?.[SANDBOX_STATE]?.sandboxCwd;
  return {
    ...(id && { session: { id } }),
    ...(folder && { cwd: folder.startsWith("file:") ? fileURLToPath(folder) : folder }),
  };
}
