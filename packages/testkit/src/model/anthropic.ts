import { type Api, type Content, type StreamEvent, textOf, type Turn } from "./api.ts";
import type { Message } from "./script.ts";

interface Entry {
  role: "user" | "assistant" | "system";
  content: string | { type: string; text?: string; content?: Content }[];
}

interface Body {
  model: string;
  stream?: boolean;
  system?: Content;
  messages: Entry[];
  tools?: { name: string }[];
  output_config?: { effort?: string };
}

export const anthropic: Api<Body> = {
  name: "anthropic",
  route: /\/messages$|:streamRawPredict$/,

  read(body) {
    const notices = body.messages.filter(({ role }) => role === "system");
    return {
      model: body.model,
      stream: body.stream === true,
      effort: body.output_config?.effort,
      system: [body.system, ...notices.map(({ content }) => content)].map(textOf).join("\n"),
      messages: body.messages.flatMap(readEntry),
      tools: (body.tools ?? []).map(({ name }) => name),
    };
  },

  whole(turn, text) {
    const content = [
      ...(turn.reasoning ? [{ type: "thinking", thinking: turn.reasoning, signature: "s" }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...turn.toolCalls.map((call) => ({ type: "tool_use", ...call })),
    ];
    return { ...envelope(turn), content, stop_reason: stopReason(turn) };
  },

  opening(turn) {
    const start = { type: "message_start", message: { ...envelope(turn), content: [] } };
    if (!turn.reasoning) return [start];
    const delta = { type: "thinking_delta", thinking: turn.reasoning };
    return [start, ...block(0, { type: "thinking", thinking: "", signature: "s" }, delta)];
  },

  piece(turn, text, isFirst) {
    const index = textIndex(turn);
    const start = { type: "content_block_start", index, content_block: { type: "text", text: "" } };
    const delta = { type: "content_block_delta", index, delta: { type: "text_delta", text } };
    return isFirst ? [start, delta] : [delta];
  },

  closing(turn, text) {
    const firstCall = textIndex(turn) + (text ? 1 : 0);
    return [
      ...(text ? [{ type: "content_block_stop", index: textIndex(turn) }] : []),
      ...turn.toolCalls.flatMap(({ id, name, input }, index) => {
        const delta = { type: "input_json_delta", partial_json: JSON.stringify(input) };
        return block(firstCall + index, { type: "tool_use", id, name, input: {} }, delta);
      }),
      { type: "message_delta", delta: { stop_reason: stopReason(turn) }, usage: usage(turn) },
      { type: "message_stop" },
    ];
  },

  error: (message) => ({ type: "error", error: { type: "api_error", message } }),
};

function readEntry({ role, content }: Entry): Message[] {
  if (role === "system") return [];
  const blocks = typeof content === "string" ? [] : content;
  const results = blocks.filter(({ type }) => type === "tool_result");
  if (results.length === 0) return [{ role, text: textOf(content) }];
  return results.map((result) => ({ role: "tool", text: textOf(result.content) }));
}

function envelope(turn: Turn): object {
  return { id: turn.id, type: "message", role: "assistant", model: turn.model, usage: usage(turn) };
}

function usage(turn: Turn): object {
  return { input_tokens: turn.usage.input, output_tokens: turn.usage.output };
}

function stopReason(turn: Turn): string {
  return turn.finish ?? (turn.toolCalls.length > 0 ? "tool_use" : "end_turn");
}

function textIndex(turn: Turn): number {
  return turn.reasoning ? 1 : 0;
}

function block(index: number, start: object, delta: object): StreamEvent[] {
  return [
    { type: "content_block_start", index, content_block: start },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}
