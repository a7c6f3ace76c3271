import { type Api, type Content, type StreamEvent, textOf, type Turn } from "./api.ts";
import type { Message } from "./script.ts";

interface Declaration {
  type: string;
  name?: string;
  /** The members of a namespace. */
  tools?: Declaration[];
}

interface Item {
  type?: string;
  role?: "system" | "developer" | "user" | "assistant";
  content?: Content;
  output?: Content;
  tools?: Declaration[];
}

interface Body {
  model: string;
  stream?: boolean;
  instructions?: string;
  reasoning?: { effort?: string };
  input: Item[];
  tools?: Declaration[];
}

/** OpenAI's responses. A tool in a namespace is called `namespace.name` here. */
export const responses: Api<Body> = {
  name: "responses",
  route: /\/responses$/,

  read(body) {
    const system = body.input.filter(({ role }) => role === "system" || role === "developer");
    const declarations = [body, ...body.input].flatMap(({ tools }) => tools ?? []);
    return {
      model: body.model,
      stream: body.stream === true,
      effort: body.reasoning?.effort,
      system: [body.instructions, ...system.map(({ content }) => content)].map(textOf).join("\n"),
      messages: body.input.flatMap(readItem),
      tools: declarations.flatMap(namesOf),
    };
  },

  whole: (turn, text) => response(turn, [...thoughts(turn), ...results(turn, text)]),

  opening: (turn) => [
    { type: "response.created", response: { id: turn.id, model: turn.model, created_at: 0 } },
    ...thoughts(turn).map(done),
  ],

  piece(turn, delta, isFirst) {
    const added = { type: "response.output_item.added", output_index: 0, item: message(turn, "") };
    const event = { type: "response.output_text.delta", item_id: `msg_${turn.id}`, delta };
    return isFirst ? [added, event] : [event];
  },

  closing: (turn, text) => [
    ...results(turn, text).map(done),
    { type: `response.${status(turn)}`, response: response(turn, []) },
  ],

  error: (message) => ({
    type: "response.failed",
    response: { status: "failed", error: { code: "server_error", message } },
  }),
};

function readItem({ type = "message", role, content, output }: Item): Message[] {
  if (type.endsWith("_call_output")) return [{ role: "tool", text: textOf(output) }];
  if (type.endsWith("_call")) return [{ role: "assistant", text: "" }];
  return role === "user" || role === "assistant" ? [{ role, text: textOf(content) }] : [];
}

function namesOf({ type, name = type, tools }: Declaration): string[] {
  return tools ? tools.flatMap(namesOf).map((member) => `${name}.${member}`) : [name];
}

function thoughts({ id, reasoning }: Turn): object[] {
  const summary = [{ type: "summary_text", text: reasoning }];
  return reasoning ? [{ type: "reasoning", id: `rs_${id}`, summary }] : [];
}

function results(turn: Turn, text: string): object[] {
  return [...(text ? [message(turn, text)] : []), ...turn.toolCalls.map(call)];
}

function message({ id }: Turn, text: string): object {
  const content = [{ type: "output_text", text, annotations: [] }];
  return { type: "message", role: "assistant", id: `msg_${id}`, content };
}

function call({ id, name: path, input }: Turn["toolCalls"][number]): object {
  const [name, namespace] = path.split(".").toReversed();
  const target = { call_id: id, namespace, name };
  return typeof input === "string"
    ? { type: "custom_tool_call", ...target, input }
    : { type: "function_call", ...target, arguments: JSON.stringify(input) };
}

function done(item: object): StreamEvent {
  return { type: "response.output_item.done", output_index: 0, item };
}

function status(turn: Turn): string {
  return turn.finish === undefined ? "completed" : "incomplete";
}

function response(turn: Turn, items: object[]): object {
  const { input, output } = turn.usage;
  return {
    id: turn.id,
    model: turn.model,
    created_at: 0,
    status: status(turn),
    incomplete_details: turn.finish === undefined ? undefined : { reason: turn.finish },
    output: items,
    usage: { input_tokens: input, output_tokens: output, total_tokens: input + output },
  };
}
