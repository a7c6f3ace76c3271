import { toolEvent } from "@pugi/host/command/tool";
import type { AskOptions, ChildSetup } from "@pugi/host/contract/runner";
import { messageOf, UserError } from "@pugi/toolkit/errors";
import {
  AISDKError,
  dynamicTool,
  jsonSchema,
  type LanguageModel,
  type LanguageModelUsage,
  type ModelMessage,
  Output,
  streamText,
  type ToolSet,
} from "ai";
import { MAX_REPLY_LENGTH, UnusableReply } from "./failure.ts";

export interface ApiRequest {
  model: LanguageModel;
  instructions: string;
  messages: ModelMessage[];
  tools?: ChildSetup["tools"];
  schema?: object;
  maxOutputTokens?: number;
}

export interface ApiResponse {
  text: string;
  model: string;
  usage: LanguageModelUsage;
  /** What the model said and what its tools returned, to carry the conversation on. */
  messages: ModelMessage[];
  callsTools: boolean;
  /** Why it is not a whole message. */
  fault?: string;
}

/** The SDK reports `stop` for some unfinished replies and `other` for some finished ones. */
const NORMAL_END =
  /^(?:stop(?:_sequence|ped)?|end(?:_turn|_of_(?:turn|text|sequence))?|eos(?:_token|found)?|eot|completed?|finished|done|normal)$/i;
const TOOL_END = /^(?:tool_(?:calls?|use)|function_call)$/i;

const PROVIDER_OPTIONS = {
  // OpenAI would keep the code for a month. A strict schema can have no optional field.
  openai: { store: false, strictJsonSchema: false },
  gateway: { strictJsonSchema: false },
};

/** Sends one request, and runs the tools that the model calls in it. */
export async function sendRequest(
  request: ApiRequest,
  { signal, onEvent }: AskOptions,
): Promise<ApiResponse> {
  // Its warnings, about a model that it does not know for instance, would go to the console.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const { tools, schema, ...call } = request;
  const hangUp = new AbortController();
  const result = streamText({
    ...call,
    tools: tools && toToolSet(tools, signal),
    output: schema && Output.object({ schema: jsonSchema(schema) }),
    providerOptions: PROVIDER_OPTIONS,
    maxRetries: 0,
    abortSignal: AbortSignal.any([signal, hangUp.signal]),
    onError() {},
  });

  let text = "";
  let callsTools = false;
  let hasBegun = false;
  for await (const event of result.stream) {
    if (event.type === "error") throw hasBegun ? event.error : beforeReply(event.error);
    hasBegun ||= event.type === "start-step";
    if (event.type === "tool-call") {
      callsTools = true;
      onEvent?.(toolEvent(event.toolName, event.input));
    }
    if (event.type !== "text-delta") continue;
    text += event.text;
    onEvent?.({ type: "text", delta: event.text });
    // With no cap on its tokens, a model that loops never stops.
    if (text.length > MAX_REPLY_LENGTH) {
      hangUp.abort();
      throw new UnusableReply("it is far too long");
    }
  }
  signal.throwIfAborted();

  const { finishReason, rawFinishReason, usage, response } = await result.finalStep;
  const fault = faultOf(finishReason, rawFinishReason, callsTools || schema !== undefined);
  return { text, model: response.modelId, usage, messages: response.messages, callsTools, fault };
}

/** Before a reply begins, the only code that is not the SDK's is that of a cloud's login. */
function beforeReply(error: unknown): unknown {
  if (AISDKError.isInstance(error) || error instanceof UserError) return error;
  return new UserError(messageOf(error), "Check your credentials for this provider.");
}

/** Some providers deliver a reply to a schema as a tool call. */
function faultOf(reason: string, raw: string | undefined, mayCall: boolean): string | undefined {
  if (reason === "content-filter") return "the model refused";
  // OpenAI's Responses API gives a raw reason only when something went wrong.
  const end = raw ?? reason.replace("-", "_");
  if (reason !== "error" && (NORMAL_END.test(end) || (mayCall && TOOL_END.test(end)))) {
    return undefined;
  }
  return `it was cut off (${raw ?? "no finish reason"})`;
}

function toToolSet(tools: NonNullable<ChildSetup["tools"]>, signal: AbortSignal): ToolSet {
  const entries = Object.entries(tools).map(([name, tool]) => {
    const declared = dynamicTool({
      description: tool.description,
      inputSchema: jsonSchema(tool.parameters),
      execute: (input) => tool.run(input, { signal }),
    });
    return [name, declared] as const;
  });
  return Object.fromEntries(entries);
}
