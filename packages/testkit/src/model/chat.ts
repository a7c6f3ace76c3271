import { type Api, type Content, type StreamEvent, textOf, type Turn } from "./api.ts";

interface Body {
  model: string;
  stream?: boolean;
  reasoning_effort?: string;
  messages: { role: "system" | "developer" | "user" | "assistant" | "tool"; content: Content }[];
  tools?: { function: { name: string } }[];
}

/** OpenAI's chat completions, which gateways speak too. */
export const chat: Api<Body> = {
  name: "chat",
  route: /\/chat\/completions$/,

  read(body) {
    const system = body.messages.filter(({ role }) => role === "system" || role === "developer");
    return {
      model: body.model,
      stream: body.stream === true,
      effort: body.reasoning_effort,
      system: system.map(({ content }) => textOf(content)).join("\n"),
      messages: body.messages.flatMap(({ role, content }) =>
        role === "system" || role === "developer" ? [] : { role, text: textOf(content) },
      ),
      tools: (body.tools ?? []).map((tool) => tool.function.name),
    };
  },

  whole(turn, text) {
    const message = {
      role: "assistant",
      content: text || null,
      reasoning_content: turn.reasoning,
      tool_calls: toolCalls(turn),
    };
    const choices = [{ index: 0, message, finish_reason: finishReason(turn) }];
    return { ...envelope(turn), choices, usage: usage(turn) };
  },

  opening: (turn) => [chunk(turn, { role: "assistant", reasoning_content: turn.reasoning })],
  piece: (turn, content) => [chunk(turn, { content })],

  closing: (turn) => [
    chunk(turn, { tool_calls: toolCalls(turn) }, finishReason(turn)),
    { ...envelope(turn), choices: [], usage: usage(turn) },
    "[DONE]",
  ],

  error: (message) => ({ error: { type: "server_error", message } }),
};

function envelope({ id, model }: Turn): object {
  return { id, model, created: 0 };
}

function chunk(turn: Turn, delta: object, finish?: string): StreamEvent {
  return { ...envelope(turn), choices: [{ index: 0, delta, finish_reason: finish }] };
}

function toolCalls(turn: Turn): object[] | undefined {
  if (turn.toolCalls.length === 0) return undefined;
  return turn.toolCalls.map(({ id, name, input }, index) => {
    return { index, id, type: "function", function: { name, arguments: JSON.stringify(input) } };
  });
}

function finishReason(turn: Turn): string {
  return turn.finish ?? (turn.toolCalls.length > 0 ? "tool_calls" : "stop");
}

function usage({ usage: { input, output } }: Turn): object {
  return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
}
