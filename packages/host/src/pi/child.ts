import { explain, UserError } from "@pugi/toolkit/errors";
import { callTool, type ChildTools, childTools, toolEvent } from "../command/tool.ts";
import type { AskOptions, Child, ChildSetup, Reply, Usage } from "../contract/runner.ts";
import {
  type AssistantMessage,
  idOf,
  type Message,
  type PiModel,
  type PiUsage,
  textOf,
  type ToolCallPart,
  type ToolResultMessage,
} from "./model-api.ts";
import type { Session } from "./session.ts";

type Setup = Omit<ChildSetup, "model"> & { model: PiModel };

const MAX_REQUESTS = 300;

/** A conversation on Pi's model registry. No process starts, and only our tools exist in it. */
export async function startChild(session: Session, setup: Setup): Promise<Child> {
  const tools = await childTools(setup);
  const closed = new AbortController();
  let history: Message[] = [];

  return {
    async ask(prompt, options) {
      const signal = AbortSignal.any([options.signal, closed.signal, session.signal]);
      const messages = [...history];
      messages.push({ role: "user", content: prompt, timestamp: Date.now() });
      const reply = await converse(session, { ...setup, tools }, messages, { ...options, signal });
      history = messages;
      return reply;
    },
    close: async () => closed.abort(),
  };
}

/** Adds to `messages` until the model answers without calling a tool. */
async function converse(
  session: Session,
  setup: Setup,
  messages: Message[],
  options: AskOptions,
): Promise<Reply> {
  const model = idOf(setup.model);
  let usage: Usage = { inputTokens: 0, outputTokens: 0 };
  for (let requests = 0; requests < MAX_REQUESTS; requests++) {
    const message = await request(session, setup, messages, options);
    usage = addUsage(usage, message.usage);
    options.onEvent?.({ type: "usage", usage });
    messages.push(message);

    const calls = message.content.filter((part) => part.type === "toolCall");
    const fault = faultOf(message, calls.length > 0);
    if (fault) throw await failure(session, setup.model, fault);
    if (calls.length === 0) {
      return { text: textOf(message), model: message.responseModel ?? model, usage };
    }
    for (const call of calls) messages.push(await runTool(setup.tools ?? {}, call, options));
  }
  throw new UserError(`${model} gave no answer in ${MAX_REQUESTS} steps.`, "Narrow the question.");
}

async function request(
  session: Session,
  { model, effort, instructions, tools = {} }: Setup,
  messages: Message[],
  { signal, onEvent }: AskOptions,
): Promise<AssistantMessage> {
  signal.throwIfAborted();
  const declared = Object.entries(tools).map(([name, { description, parameters }]) => {
    return { name, description, parameters };
  });
  const stream = session.context.modelRegistry.streamSimple(
    model,
    { systemPrompt: instructions, messages, tools: declared.length > 0 ? declared : undefined },
    { reasoning: effort === "off" ? undefined : effort, signal },
  );
  onEvent?.({ type: "message" });
  for await (const { type, delta } of stream) {
    if (type === "text_delta" && delta) onEvent?.({ type: "text", delta });
  }
  const message = await stream.result();
  signal.throwIfAborted();
  // This makes it count towards the cost that Pi's footer shows.
  const { provider, id } = model;
  session.pi.appendUsage?.({
    kind: session.plugin.name,
    provider,
    model: id,
    usage: message.usage,
  });
  return message;
}

function faultOf(message: AssistantMessage, callsTools: boolean): string | undefined {
  const { stopReason, errorMessage } = message;
  if (stopReason === "length") return "was cut off at its output limit";
  if (stopReason !== "stop" && stopReason !== "toolUse") {
    return `failed: ${errorMessage ?? stopReason}`;
  }
  return callsTools || textOf(message).trim() !== "" ? undefined : "gave an empty answer";
}

/** A provider's error can quote the key that it was sent. */
async function failure({ context }: Session, model: PiModel, fault: string): Promise<UserError> {
  const key = await context.modelRegistry.getApiKeyForProvider(model.provider);
  const shown = key ? fault.replaceAll(key, "[redacted]") : fault;
  return new UserError(`${idOf(model)} ${shown}.`, "Try again, or pick another model.");
}

async function runTool(
  tools: ChildTools,
  { id, name, arguments: input }: ToolCallPart,
  { signal, onEvent }: AskOptions,
): Promise<ToolResultMessage> {
  function result(text: string, isError: boolean): ToolResultMessage {
    const content = [{ type: "text" as const, text }];
    const timestamp = Date.now();
    return { role: "toolResult", toolCallId: id, toolName: name, content, isError, timestamp };
  }

  signal.throwIfAborted();
  onEvent?.(toolEvent(name, input));
  try {
    return result(await callTool(tools, name, input, { signal }), false);
  } catch (error) {
    return result(explain(error), true);
  }
}

function addUsage(total: Usage, { input, cacheRead, cacheWrite, output, cost }: PiUsage): Usage {
  return {
    inputTokens: total.inputTokens + input + cacheRead + cacheWrite,
    outputTokens: total.outputTokens + output,
    // Pi prices a model that it has no prices for at zero.
    costUsd: (total.costUsd ?? 0) + cost.total || undefined,
  };
}
