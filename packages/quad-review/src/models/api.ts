import type { ChildSetup, Reply, Runner } from "@pugi/host/contract/runner";
import { messageOf } from "@pugi/toolkit/errors";
import { APICallError, type LanguageModel, type ModelMessage, RetryError, streamText } from "ai";
import type { Endpoint } from "./providers.ts";
import { MAX_REPLY_LENGTH, UnusableReply } from "./unusable.ts";

/** Reasoning counts against this, so a low cap would cut a reply before its first word. */
const MAX_OUTPUT_TOKENS = 32_000;
const RETRIES = 2;
/** The SDK reports `stop` for some replies that are not finished, so the raw reason decides. */
const FINISHED = new Set(["end_turn", "STOP", "stop"]);

export function apiRunner(endpoint: Endpoint): Pick<Runner, "start"> {
  return {
    async start(setup) {
      let history: ModelMessage[] = [];
      return {
        async ask(prompt, { signal }) {
          const messages: ModelMessage[] = [...history, { role: "user", content: prompt }];
          const reply = await request(endpoint, setup, messages, signal);
          history = [...messages, { role: "assistant", content: reply.text }];
          return reply;
        },
        async close() {},
      };
    },
  };
}

async function request(
  endpoint: Endpoint,
  { model: id, instructions }: ChildSetup,
  messages: ModelMessage[],
  signal: AbortSignal,
): Promise<Reply> {
  // Its warnings, about a model that it does not know for instance, would go to the console.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const reply: Reply = { text: "", model: id, usage: { inputTokens: 0, outputTokens: 0 } };
  let finish: { reason: string; raw?: string } | undefined;
  const hangUp = new AbortController();

  // Streaming, because fetch gives up on a long reasoning call that sends no headers meanwhile.
  const { stream } = streamText({
    model: await connect(endpoint, id),
    instructions,
    messages,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    maxRetries: RETRIES,
    abortSignal: AbortSignal.any([signal, hangUp.signal]),
    onError() {},
  });
  try {
    for await (const event of stream) {
      if (event.type === "text-delta") reply.text += event.text;
      // A local server may ignore the cap on tokens, and a model that loops then never stops.
      if (reply.text.length > MAX_REPLY_LENGTH) break;
      if (event.type === "error") throw event.error;
      if (event.type === "finish-step") {
        finish = { reason: event.finishReason, raw: event.rawFinishReason };
        reply.model = event.response.modelId;
        reply.usage = {
          inputTokens: event.usage.inputTokens ?? 0,
          outputTokens: event.usage.outputTokens ?? 0,
        };
      }
    }
  } catch (error) {
    throw toFault(RetryError.isInstance(error) ? error.lastError : error, endpoint, reply.text);
  }

  signal.throwIfAborted();
  if (reply.text.length > MAX_REPLY_LENGTH) {
    hangUp.abort();
    throw new UnusableReply("it is far too long");
  }
  if (finish?.reason === "content-filter") throw new UnusableReply("the model refused", reply.text);
  if (finish?.reason !== "stop" || !FINISHED.has(finish.raw ?? "")) {
    throw new UnusableReply(`it was cut off (${finish?.raw ?? "no finish reason"})`, reply.text);
  }
  return reply;
}

async function connect(
  { protocol, url: baseURL, key: apiKey }: Endpoint,
  id: string,
): Promise<LanguageModel> {
  const settings = { apiKey, baseURL, fetch: fetchWithoutRedirects };
  switch (protocol) {
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return createAnthropic(settings)(id);
    }
    case "google": {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      return createGoogleGenerativeAI(settings)(id);
    }
    case "openai": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ ...settings, name: "gateway", includeUsage: true })(id);
    }
  }
}

/** A redirect would take the code and the key elsewhere. Refusing it also spares a copy of the body. */
const fetchWithoutRedirects: typeof fetch = (url, init) => {
  return fetch(url, { ...init, redirect: "error", window: null });
};

/** The SDK has already retried what failed before a reply began. A broken reply is ours to retry. */
function toFault(error: unknown, { key }: Endpoint, text: string): Error {
  const raw =
    error instanceof Object && "message" in error ? String(error.message) : messageOf(error);
  const message = raw.replaceAll(key, "[REDACTED]").slice(0, 300);
  if (!APICallError.isInstance(error) || error.statusCode === 200) {
    return new UnusableReply(`it broke off (${message})`, text);
  }
  return new Error(
    error.statusCode === undefined ? message : `HTTP ${error.statusCode} (${message})`,
  );
}
