import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Tool } from "@pugi/host/contract/plugin";
import { explain } from "@pugi/host/errors";
import * as z from "zod";

export type Tools = Record<string, Tool<{ signal: AbortSignal }>>;

export const BRIDGE_NAME = "pugi";

export interface Bridge {
  url: string;
  /** The bearer token. It reaches a child by file or variable, as anyone can read arguments. */
  token: string;
  declarations: Declaration[];
  close(): void;
}

interface Declaration {
  name: string;
  description: string;
  inputSchema: object;
}

const PROTOCOL_VERSION = "2025-06-18";
const METHOD_NOT_FOUND = -32_601;

const rpcRequest = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z.object({ name: z.string().optional(), arguments: z.unknown().optional() }).optional(),
});

/** Serves tools of this process to one child, as a stateless MCP server on loopback. */
export async function openBridge(tools: Tools): Promise<Bridge> {
  const token = randomUUID();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.headers.authorization !== `Bearer ${token}`) return send(response, 403);
    if (request.method !== "POST") return send(response, 405);
    const message = rpcRequest.parse(await json(request));
    if (message.id === undefined) return send(response, 202);

    const hangUp = new AbortController();
    response.once("close", () => hangUp.abort());
    const result = await answer(tools, message, hangUp.signal);
    const error = { code: METHOD_NOT_FOUND, message: `There is no method ${message.method}.` };
    send(response, 200, { jsonrpc: "2.0", id: message.id, ...(result ? { result } : { error }) });
  }

  const server = createServer((request, response) => {
    serve(request, response).catch(() => send(response, 400));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    token,
    declarations: declare(tools),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

async function answer(
  tools: Tools,
  { method, params }: z.infer<typeof rpcRequest>,
  signal: AbortSignal,
): Promise<object | undefined> {
  switch (method) {
    case "initialize":
      return {
        protocolVersion: PROTOCOL_VERSION,
        capabilities: { tools: {} },
        serverInfo: { name: BRIDGE_NAME, version: "1" },
      };
    case "ping":
      return {};
    case "tools/list":
      return { tools: declare(tools) };
    case "tools/call":
      return call(tools, params?.name ?? "", params?.arguments ?? {}, signal);
    default:
      return undefined;
  }
}

function declare(tools: Tools): Declaration[] {
  return Object.entries(tools).map(([name, { description, parameters }]) => {
    return { name, description, inputSchema: parameters };
  });
}

async function call(tools: Tools, name: string, input: unknown, signal: AbortSignal) {
  try {
    const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
    if (!tool) throw new Error(`There is no tool named ${name}.`);
    return { content: [{ type: "text", text: await tool.run(input, { signal }) }] };
  } catch (error) {
    return { content: [{ type: "text", text: explain(error) }], isError: true };
  }
}

function send(response: ServerResponse, status: number, body?: object): void {
  response.writeHead(status, body && { "content-type": "application/json" });
  response.end(body && JSON.stringify(body));
}
