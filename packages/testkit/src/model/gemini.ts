import { type Api, type StreamEvent, textOf, type Turn } from "./api.ts";
import type { Message } from "./script.ts";

interface Entry {
  role?: "user" | "model";
  parts: { text?: string; functionResponse?: { response: unknown } }[];
}

interface Body {
  systemInstruction?: Entry;
  contents: Entry[];
  tools?: { functionDeclarations?: { name: string }[] }[];
  generationConfig?: { thinkingConfig?: { thinkingLevel?: string } };
}

const ROUTE = /\/models\/(.+):(generateContent|streamGenerateContent)$/;

export const gemini: Api<Body> = {
  name: "gemini",
  route: ROUTE,

  read(body, path) {
    const [, model = "", method] = ROUTE.exec(path) ?? [];
    const declarations = (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []);
    return {
      model,
      stream: method === "streamGenerateContent",
      effort: body.generationConfig?.thinkingConfig?.thinkingLevel,
      system: textOf(body.systemInstruction?.parts),
      messages: body.contents.flatMap(readEntry),
      tools: declarations.map(({ name }) => name),
    };
  },

  whole: (turn, text) => lastChunk(turn, [...thoughts(turn), ...(text ? [{ text }] : [])]),
  opening: (turn) => thoughts(turn).map((part) => chunk(turn, [part])),
  piece: (turn, text) => [chunk(turn, [{ text }])],
  closing: (turn) => [lastChunk(turn, [])],
  error: (message) => ({ error: { code: 500, status: "INTERNAL", message } }),
};

function readEntry({ role, parts }: Entry): Message[] {
  const results = parts.flatMap((part) => part.functionResponse ?? []);
  if (results.length > 0) {
    return results.map(({ response }) => ({ role: "tool", text: JSON.stringify(response) }));
  }
  return [{ role: role === "model" ? "assistant" : "user", text: textOf(parts) }];
}

function thoughts(turn: Turn): object[] {
  return turn.reasoning ? [{ text: turn.reasoning, thought: true }] : [];
}

function chunk(turn: Turn, parts: object[], finishReason?: string): Exclude<StreamEvent, string> {
  const candidates = [{ content: { role: "model", parts }, finishReason }];
  return { modelVersion: turn.model, candidates };
}

function lastChunk(turn: Turn, parts: object[]): Exclude<StreamEvent, string> {
  const calls = turn.toolCalls.map(({ name, input }) => ({ functionCall: { name, args: input } }));
  const { input, output } = turn.usage;
  return {
    ...chunk(turn, [...parts, ...calls], turn.finish ?? "STOP"),
    usageMetadata: {
      promptTokenCount: input,
      candidatesTokenCount: output,
      totalTokenCount: input + output,
    },
  };
}
