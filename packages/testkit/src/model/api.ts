import type { ApiName, Message, ToolCall } from "./script.ts";

/** One provider's wire format. `Body` describes the parts of a request that we read. */
export interface Api<Body = never> {
  name: ApiName;
  route: RegExp;
  read(body: Body, path: string): Conversation;
  /** The reply to a request that does not stream. */
  whole(turn: Turn, text: string): object;
  /** The events of a stream: those before the text, one piece of it, and those after it. */
  opening(turn: Turn): StreamEvent[];
  piece(turn: Turn, text: string, isFirst: boolean): StreamEvent[];
  closing(turn: Turn, text: string): StreamEvent[];
  error(message: string): StreamEvent;
}

export type StreamEvent = { type?: string; [field: string]: unknown } | "[DONE]";

export interface Conversation {
  model: string;
  stream: boolean;
  effort?: string;
  system: string;
  messages: Message[];
  tools: string[];
}

/** A scripted answer with every default filled in. */
export interface Turn {
  id: string;
  model: string;
  reasoning: string | undefined;
  toolCalls: (ToolCall & { id: string })[];
  finish: string | undefined;
  usage: { input: number; output: number };
}

export type Content = string | { text?: string }[] | null | undefined;

export function textOf(content: Content): string {
  if (typeof content === "string") return content;
  return (content ?? []).flatMap((part) => part.text ?? []).join("\n");
}
