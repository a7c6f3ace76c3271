// The part of Pi's model API that the adapter uses; see api.ts.

import type { Tool } from "../contract/plugin.ts";

export interface PiModel {
  provider: string;
  id: string;
  name: string;
  reasoning: boolean;
}

export interface ModelRegistry {
  getAvailable(): PiModel[];
  getApiKeyForProvider(provider: string): Promise<string | undefined>;
  /** A failed request still resolves, with a `stopReason` that says so. */
  streamSimple(
    model: PiModel,
    request: { systemPrompt: string; messages: Message[]; tools?: ToolDeclaration[] },
    options: { reasoning?: string; signal: AbortSignal },
  ): AsyncIterable<{ type: string; delta?: string }> & { result(): Promise<AssistantMessage> };
}

export type ToolDeclaration = Omit<Tool, "run"> & { name: string };

export type Message = UserMessage | AssistantMessage | ToolResultMessage | OtherMessage;

interface OtherMessage {
  role: "system" | "custom" | "bashExecution" | "branchSummary" | "compactionSummary";
}

export interface UserMessage {
  role: "user";
  content: string | (TextPart | { type: "image" })[];
  timestamp: number;
}

export interface AssistantMessage {
  role: "assistant";
  content: (TextPart | ToolCallPart | { type: "thinking" })[];
  responseModel?: string;
  stopReason: "stop" | "length" | "toolUse" | "error" | "aborted" | "pending" | "deferred";
  errorMessage?: string;
  usage: PiUsage;
}

export interface ToolResultMessage {
  role: "toolResult";
  toolCallId: string;
  toolName: string;
  content: (TextPart | { type: "image" })[];
  isError: boolean;
  timestamp: number;
}

export interface TextPart {
  type: "text";
  text: string;
}

export interface ToolCallPart {
  type: "toolCall";
  id: string;
  name: string;
  arguments: Record<string, unknown>;
}

export interface PiUsage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cost: { total: number };
}

export function textOf({ content }: UserMessage | AssistantMessage): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

export function idOf({ provider, id }: PiModel): string {
  return `${provider}/${id}`;
}
