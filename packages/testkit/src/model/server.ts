import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { messageOf } from "@pugi/toolkit/errors";
import { anthropic } from "./anthropic.ts";
import type { Api } from "./api.ts";
import { chat } from "./chat.ts";
import { gemini } from "./gemini.ts";
import { sendRaw, sendReply } from "./reply.ts";
import { responses } from "./responses.ts";
import type { ModelRequest, Script } from "./script.ts";

const APIS: Api[] = [anthropic, gemini, chat, responses];

export interface ModelServer {
  /** The origin, without `/v1`. */
  url: string;
  requests: ModelRequest[];
  /** Replaces the script and forgets the requests so far. `models` is served at `/models`. */
  play(script: Script, models?: object[]): void;
  close(): Promise<void>;
}

/** A model on loopback that speaks four APIs and says whatever the script returns. */
export async function startModelServer(script: Script = () => "OK"): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  let listed: object[] | undefined;

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ""] = (incoming.url ?? "").split("?");
    if (listed && path.endsWith("/models")) {
      return sendRaw(response, { status: 200, body: { object: "list", data: listed } });
    }
    const api = APIS.find(({ route }) => route.test(path));
    if (!api || incoming.method !== "POST") return sendRaw(response, { status: 404 });

    const closed = new Promise<void>((resolve) => response.once("close", resolve));
    const request = { ...(await readRequest(api, path, incoming)), closed };
    requests.push(request);
    await sendReply(api, request, await script(request), response);
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      const body = { error: { message: `The script threw: ${messageOf(error)}` } };
      if (response.headersSent) response.destroy();
      else sendRaw(response, { status: 400, body });
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    play(next, models) {
      listed = models;
      script = next;
      requests.length = 0;
    },
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

async function readRequest(
  api: Api,
  path: string,
  incoming: IncomingMessage,
): Promise<Omit<ModelRequest, "closed">> {
  const { headers } = incoming;
  const raw = await text(incoming);
  const body: unknown = JSON.parse(raw);
  const { effort, ...conversation } = api.read(body as never, path);

  const { messages } = conversation;
  const lastUser = messages.findLastIndex(({ role }) => role === "user");
  const since = messages.slice(lastUser + 1);
  // One reply can be several entries in a row: its text, then each of its tool calls.
  const replies = since.filter(
    ({ role }, index) => role === "assistant" && since[index - 1]?.role !== "assistant",
  );
  const key = headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers.authorization;
  return {
    ...conversation,
    api: api.name,
    key: key?.toString().replace(/^Bearer /, ""),
    effort,
    user: messages[lastUser]?.text ?? "",
    toolResults: since.filter(({ role }) => role === "tool").map((result) => result.text),
    step: replies.length,
    url: incoming.url ?? "",
    headers,
    body,
    raw,
  };
}
