import { explain } from "@pugi/toolkit/errors";
import { callTool } from "../command/tool.ts";
import type { Tool } from "../contract/plugin.ts";

const PROTOCOL_VERSION = "2025-06-18";
const METHOD_NOT_FOUND = -32_601;

export interface McpMessage {
  id?: string | number;
  method: string;
  params?: { name?: string; arguments?: unknown };
}

export interface McpServer<Context> {
  name: string;
  tools: Record<string, Tool<Context>>;
  /** Hints that hold for every tool. */
  annotations?: object;
  experimental?: object;
}

/** The JSON-RPC reply of an MCP server that offers only tools, whatever carries its messages. */
export async function answerMcp<Context>(
  server: McpServer<Context>,
  message: McpMessage,
  context: Context,
): Promise<object> {
  const result = await resultOf(server, message, context);
  const error = { code: METHOD_NOT_FOUND, message: `There is no method ${message.method}.` };
  return { jsonrpc: "2.0", id: message.id, ...(result ? { result } : { error }) };
}

async function resultOf<Context>(
  { name, tools, annotations, experimental }: McpServer<Context>,
  { method, params }: McpMessage,
  context: Context,
): Promise<object | undefined> {
  switch (method) {
    case "initialize":
      return {
        protocolVersion: PROTOCOL_VERSION,
        capabilities: { tools: {}, experimental },
        serverInfo: { name, version: "1" },
      };
    case "ping":
      return {};
    case "tools/list":
      return {
        tools: Object.entries(tools).map(([name, { description, parameters }]) => {
          return { name, description, inputSchema: parameters, annotations };
        }),
      };
    case "tools/call":
      return callTool(tools, params?.name ?? "", params?.arguments ?? {}, context).then(
        (text) => ({ content: [{ type: "text", text }] }),
        (error: unknown) => ({ content: [{ type: "text", text: explain(error) }], isError: true }),
      );
    default:
      return undefined;
  }
}
