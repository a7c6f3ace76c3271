import type { ChildEvent } from "@pugi/host/contract/runner";
import * as z from "zod";
import type { StreamReader } from "../connector.ts";
import { programToolEvent } from "../tool-names.ts";
import { TOOL_SERVER_NAME } from "../tool-server.ts";

const tokens = z.number().nullish();
const apiUsage = z.object({
  input_tokens: tokens,
  output_tokens: tokens,
  cache_read_input_tokens: tokens,
  cache_creation_input_tokens: tokens,
});

const apiEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message_start"), message: z.object({ usage: apiUsage }) }),
  z.object({
    type: z.literal("content_block_delta"),
    delta: z.object({ type: z.literal("text_delta"), text: z.string() }),
  }),
  z.object({
    type: z.literal("message_delta"),
    delta: z.object({ stop_reason: z.string().nullish() }),
    usage: apiUsage,
  }),
]);

const start = z.object({
  type: z.literal("system"),
  subtype: z.literal("init"),
  tools: z.array(z.string()),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })),
});
const retry = z.object({
  type: z.literal("system"),
  subtype: z.literal("api_retry"),
  attempt: z.number(),
  error_status: z.number().nullish(),
});
const block = z.object({
  type: z.string(),
  name: z.string().default(""),
  input: z.unknown().optional(),
});
const result = z.object({
  type: z.literal("result"),
  is_error: z.boolean(),
  terminal_reason: z.string().optional(),
  result: z.string().default(""),
  errors: z.array(z.string()).default([]),
  usage: apiUsage,
  total_cost_usd: z.number().optional(),
});

const claudeEvent = z.discriminatedUnion("type", [
  z.discriminatedUnion("subtype", [start, retry]),
  z.object({ type: z.literal("stream_event"), event: apiEvent }),
  z.object({
    type: z.literal("assistant"),
    message: z.object({ model: z.string(), content: z.array(block) }),
  }),
  result,
]);

export function readClaudeStream(emit: (event: ChildEvent) => void): StreamReader {
  const soFar = { inputTokens: 0, outputTokens: 0 };
  let model: string | undefined;
  let end: z.infer<typeof result> | undefined;
  let hasText = false;
  let isUnfinished = false;
  // Claude Code goes on after the output limit, and then reports only the last part as its result.
  let isFragment = false;

  function readApiEvent(event: z.infer<typeof apiEvent>): void {
    switch (event.type) {
      case "message_start":
        emit({ type: "message", ...(isUnfinished && { isRetry: true }) });
        isUnfinished = true;
        hasText = false;
        soFar.inputTokens += inputTokens(event.message.usage);
        return;
      case "content_block_delta":
        hasText = true;
        return emit({ type: "text", delta: event.delta.text });
      case "message_delta":
        isUnfinished = false;
        if (event.delta.stop_reason === "max_tokens" && hasText) isFragment = true;
        if (event.delta.stop_reason === "tool_use") isFragment = false;
        soFar.outputTokens += event.usage.output_tokens ?? 0;
        return emit({ type: "usage", usage: { ...soFar } });
    }
  }

  return {
    read(record) {
      const { data: event } = claudeEvent.safeParse(record);
      switch (event?.type) {
        case "system":
          return event.subtype === "init" ? checkTools(event) : checkRetry(event);
        case "stream_event":
          return readApiEvent(event.event);
        case "assistant":
          model = event.message.model;
          for (const { type, name, input } of event.message.content) {
            if (type === "tool_use") emit(programToolEvent(name, input));
          }
          return;
        case "result":
          end = event;
          return;
        case undefined:
      }
    },

    finish() {
      if (!end) return undefined;
      if (end.is_error || end.terminal_reason !== "completed") {
        const reason = end.is_error && (end.result || end.errors.join("; "));
        throw new Error(reason || `its turn did not complete (${end.terminal_reason})`);
      }
      if (isFragment) throw new Error("its answer was cut short (max_tokens)");
      const usage = {
        inputTokens: inputTokens(end.usage),
        outputTokens: end.usage.output_tokens ?? 0,
        costUsd: end.total_cost_usd,
      };
      return { text: end.result, model, usage };
    },
  };
}

function checkTools({ tools, mcp_servers }: z.infer<typeof start>): void {
  const own = tools.filter((name) => !name.startsWith("mcp__"));
  if (own.length > 0) throw new Error(`it kept tools that were switched off (${own.join(", ")})`);
  if (mcp_servers.some(({ name, status }) => name === TOOL_SERVER_NAME && status === "failed")) {
    throw new Error("it could not reach the tools that it was given");
  }
}

/** Claude Code retries a refused login for minutes. Renewing a token takes it one attempt. */
function checkRetry({ attempt, error_status }: z.infer<typeof retry>): void {
  if (error_status === 401 && attempt >= 3) throw new Error("its login was refused (401)");
}

function inputTokens(usage: z.infer<typeof apiUsage>): number {
  const cached = (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
  return (usage.input_tokens ?? 0) + cached;
}
