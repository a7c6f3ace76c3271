import type { IncomingHttpHeaders } from "node:http";

export type ApiName = "anthropic" | "gemini" | "chat" | "responses";

export interface Message {
  role: "user" | "assistant" | "tool";
  text: string;
}

/** A request to a model, in the same shape whichever API carried it. */
export interface ModelRequest {
  api: ApiName;
  model: string;
  key: string | undefined;
  stream: boolean;
  effort: string | undefined;
  system: string;
  messages: Message[];
  /** The text of the last user message. */
  user: string;
  /** What tools have returned since then. */
  toolResults: string[];
  /** How often the model has replied since then. */
  step: number;
  /** The names of the tools on offer. */
  tools: string[];
  /** The path, with its query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: unknown;
  raw: string;
  /** Settles when the reply has ended or the client has gone. */
  closed: Promise<void>;
}

export interface ToolCall {
  /** `read` also means an offered `mcp__server__read`. */
  name: string;
  /** A string makes a free-form call, in an API that has them. */
  input: object | string;
}

export interface Answer {
  /** A list is streamed piece by piece. */
  text?: string | Iterable<string> | AsyncIterable<string>;
  /** The wait before each piece. */
  delayMs?: number;
  reasoning?: string;
  toolCalls?: ToolCall[];
  /** The finish reason as the API spells it, such as `max_tokens`. */
  finish?: string;
  /** By default, the input is a token for every three characters of the request. */
  usage?: { input: number; output: number };
  /** The model that claims to have answered. */
  model?: string;
  /** In place of a proper ending: close the stream, send an error event, or send nothing more. */
  end?: "cut" | "error" | "hang";
}

/** An HTTP error or, with status 200, any body at all. */
export interface RawReply {
  status: number;
  headers?: Record<string, string>;
  body?: string | object;
}

export type ModelReply = string | Answer | RawReply;

export type Script = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

/**
 * Plays one entry for each reply to a user message, and repeats the last. It keeps no state, so
 * one script serves parallel conversations.
 */
export function steps(...entries: (ModelReply | Script)[]): Script {
  return (request) => {
    const entry = entries[Math.min(request.step, entries.length - 1)];
    if (entry === undefined) throw new Error("steps() needs at least one entry.");
    return typeof entry === "function" ? entry(request) : entry;
  };
}
