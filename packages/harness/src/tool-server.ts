import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { answerMcp } from "@pugi/host/claude-codex/mcp-answer";
import type { Tool } from "@pugi/host/contract/plugin";
import * as z from "zod";

export type Tools = Record<string, Tool<{ signal: AbortSignal }>>;

export const TOOL_SERVER_NAME = "pugi";

export interface ToolServer {
  url: string;
  /** The bearer token. It reaches a child by file or variable, as anyone can read arguments. */
  token: string;
  tools: Tools;
  close(): void;
}

const rpcRequest = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z.object({ name: z.string().optional(), arguments: z.unknown().optional() }).optional(),
});

/** Serves tools of this process to one child, as a stateless MCP server on loopback. */
export async function startToolServer(tools: Tools): Promise<ToolServer> {
  const token = randomUUID();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.headers.authorization !== `Bearer ${token}`) return send(response, 403);
    if (request.method !== "POST") return send(response, 405);
    const message = rpcRequest.parse(await json(request));
    if (message.id === undefined) return send(response, 202);

    const hangUp = new AbortController();
    response.once("close", () => hangUp.abort());
    const { signal } = hangUp;
    send(response, 200, await answerMcp({ name: TOOL_SERVER_NAME, tools }, message, { signal }));
  }

  const server = createServer((request, response) => {
    serve(request, response).catch(() => send(response, 400));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    token,
    tools,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function send(response: ServerResponse, status: number, body?: object): void {
  response.writeHead(status, body && { "content-type": "application/json" });
  response.end(body && JSON.stringify(body));
}
