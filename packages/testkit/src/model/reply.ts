import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, StreamEvent, Turn } from "./api.ts";
import type { Answer, ModelReply, ModelRequest, RawReply } from "./script.ts";

const FAULT = "The scripted model failed.";

export async function sendReply(
  api: Api,
  request: ModelRequest,
  reply: ModelReply,
  response: ServerResponse,
): Promise<void> {
  const answer = typeof reply === "string" ? { text: reply } : reply;
  if ("status" in answer) return sendRaw(response, answer);
  if (answer.end === "hang" && (answer.text === undefined || !request.stream)) return;

  const turn = toTurn(answer, request);
  if (request.stream) return sendStream(api, turn, answer, response);

  let text = "";
  for await (const piece of pieces(answer)) text += piece;
  const body = JSON.stringify(answer.end === "error" ? api.error(FAULT) : api.whole(turn, text));
  sendRaw(response, { status: 200, body: answer.end === "cut" ? body.slice(0, -2) : body });
}

export function sendRaw(response: ServerResponse, { status, headers, body }: RawReply): void {
  const error = { type: "api_error", code: status, status: "ERROR", message: `HTTP ${status}` };
  const content = body ?? { type: "error", error };
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof content === "string" ? content : JSON.stringify(content));
}

async function sendStream(
  api: Api,
  turn: Turn,
  answer: Answer,
  response: ServerResponse,
): Promise<void> {
  const send = (events: StreamEvent[]) => response.write(events.map(formatEvent).join(""));
  response.writeHead(200, { "content-type": "text/event-stream" });
  send(api.opening(turn));

  let text = "";
  for await (const piece of pieces(answer)) {
    if (response.destroyed) return;
    send(api.piece(turn, piece, text === ""));
    text += piece;
  }
  if (answer.end === "hang") return;
  if (answer.end === "error") send([api.error(FAULT)]);
  if (answer.end === undefined) send(api.closing(turn, text));
  response.end();
}

function formatEvent(event: StreamEvent): string {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

async function* pieces({ text = [], delayMs }: Answer): AsyncGenerator<string> {
  for await (const piece of typeof text === "string" ? [text] : text) {
    if (delayMs) await sleep(delayMs);
    if (piece) yield piece;
  }
}

function toTurn(answer: Answer, request: ModelRequest): Turn {
  return {
    id: randomUUID(),
    model: answer.model ?? request.model,
    reasoning: answer.reasoning,
    finish: answer.finish,
    usage: answer.usage ?? { input: Math.ceil(request.raw.length / 3), output: 20 },
    toolCalls: (answer.toolCalls ?? []).map(({ name, input }) => ({
      id: `call_${randomUUID().slice(0, 8)}`,
      name: offeredName(name, request.tools),
      input,
    })),
  };
}

/** A name that is not on offer is sent as it is, since calling such a tool is worth testing. */
function offeredName(name: string, offered: string[]): string {
  if (offered.includes(name)) return name;
  return offered.find((tool) => tool.endsWith(`__${name}`) || tool.endsWith(`.${name}`)) ?? name;
}
