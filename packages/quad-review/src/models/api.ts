import type { AskOptions, Child, ChildSetup, Reply, Usage } from "@pugi/host/contract/runner";
import { getOrCreate } from "@pugi/toolkit/maps";
import type { LanguageModelUsage, ModelMessage } from "ai";
import { ApiClient } from "./api-client.ts";
import type { Tokens } from "./catalog.ts";
import { checkAllWasRead, SMALLEST_CONTEXT } from "./context-check.ts";
import { TooLong, UnusableReply } from "./failure.ts";
import type { Limiter } from "./limiter.ts";
import type { ModelRunner } from "./model.ts";
import { type Endpoint, isOwnServer } from "./providers.ts";

export interface ApiSettings {
  limiter: Limiter;
  timeoutSeconds: number;
  costUsd(id: string, tokens: Tokens): number | undefined;
  /** The context that the server or the user states for a model. */
  contextTokens(id: string): Promise<number | undefined>;
}

const MAX_REQUESTS = 300;

/** The models behind an API as a runner. The tool loop runs in this process. */
export function apiRunner(endpoint: Endpoint, settings: ApiSettings): ModelRunner {
  const clients = new Map<string, ApiClient>();
  return {
    async start(setup) {
      const client = getOrCreate(clients, setup.model, () => {
        return new ApiClient(endpoint, setup.model, settings.limiter, settings.timeoutSeconds);
      });
      return startChild(client, setup, settings);
    },
  };
}

function startChild(client: ApiClient, setup: ChildSetup, settings: ApiSettings): Child {
  const { model: id, instructions } = setup;
  const closed = new AbortController();
  let history: ModelMessage[] = [];
  let tokensPerCharacter = 0;

  async function checkReading(messages: ModelMessage[], reported: number): Promise<void> {
    const sent = [instructions, ...messages.map(textOf)].join("\n");
    const expected = sent.length * tokensPerCharacter;
    const isLarge = Math.max(reported, expected) >= SMALLEST_CONTEXT;
    const stated = isLarge ? await settings.contextTokens(id) : undefined;
    const contextTokens = stated ?? (isOwnServer(client.endpoint) ? "unknown" : undefined);
    checkAllWasRead({ sent, reported, expected, contextTokens });
    tokensPerCharacter = reported / sent.length;
  }

  /** Adds to `messages` until the model answers without calling a tool. */
  async function converse(messages: ModelMessage[], options: AskOptions): Promise<Reply> {
    // Many servers take a schema or tools, but not both, and a history of calls needs its tools.
    const hasCalled = () => messages.some(({ role }) => role === "tool");
    const form =
      options.replySchema && !hasCalled()
        ? { schema: options.replySchema }
        : { tools: setup.tools };
    let usage: Usage = { inputTokens: 0, outputTokens: 0 };

    for (let requests = 0; requests < MAX_REQUESTS; requests++) {
      const sent = hasCalled() ? withCachePoint(messages) : messages;
      const response = await client.send({ instructions, messages: sent, ...form }, options);
      usage = addUsage(usage, response.usage, (tokens) => settings.costUsd(id, tokens));
      options.onEvent?.({ type: "usage", usage });
      await checkReading(messages, response.usage.inputTokens ?? 0);
      if (response.fault) throw new UnusableReply(response.fault);

      messages.push(...response.messages);
      if (response.callsTools) continue;
      if (response.text.trim() === "") throw new UnusableReply("it is blank");
      const toolsRefused = setup.tools && client.refused.has("tools") ? true : undefined;
      return { text: response.text, model: response.model, usage, toolsRefused };
    }
    throw new TooLong(`no answer in ${MAX_REQUESTS} steps`);
  }

  return {
    async ask(prompt, options) {
      const signal = AbortSignal.any([options.signal, closed.signal]);
      const messages: ModelMessage[] = [...history, { role: "user", content: prompt }];
      const reply = await converse(messages, { ...options, signal });
      history = messages;
      return reply;
    },
    close: async () => closed.abort(),
  };
}

/** Each step of a tool loop sends all the earlier ones, and Anthropic caches only when told to. */
function withCachePoint(messages: ModelMessage[]): ModelMessage[] {
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  return messages.map((message, index) => {
    return index === messages.length - 1 ? { ...message, providerOptions } : message;
  });
}

/** Without reasoning, which servers drop from earlier turns. */
function textOf({ content }: ModelMessage): string {
  if (typeof content === "string") return content;
  const texts = content.map((part) => {
    if (part.type === "text") return part.text;
    return part.type === "tool-result" && part.output.type === "text" ? part.output.value : "";
  });
  return texts.join("");
}

function addUsage(
  total: Usage,
  { inputTokens = 0, outputTokens = 0, inputTokenDetails, raw }: LanguageModelUsage,
  price: (tokens: Tokens) => number | undefined,
): Usage {
  // OpenRouter says what it charged.
  const charged = typeof raw?.cost === "number" ? raw.cost : undefined;
  const isCounted = inputTokens > 0;
  const cost =
    charged ?? (isCounted ? price({ inputTokens, outputTokens, ...inputTokenDetails }) : undefined);
  return {
    inputTokens: total.inputTokens + inputTokens,
    outputTokens: total.outputTokens + outputTokens,
    costUsd: cost === undefined ? undefined : (total.costUsd ?? 0) + cost,
  };
}
