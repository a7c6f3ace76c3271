import type { ChildEvent } from "@pugi/host/contract/runner";
import * as z from "zod";
import type { StreamReader } from "../connector.ts";
import { programToolEvent } from "../tool-names.ts";

const tokens = z.number().default(0);

const assistantMessage = z.object({
  role: z.literal("assistant"),
  content: z.array(z.object({ text: z.string().default("") })),
  provider: z.string(),
  model: z.string(),
  stopReason: z.string(),
  errorMessage: z.string().optional(),
  usage: z.object({
    input: tokens,
    output: tokens,
    cacheRead: tokens,
    cacheWrite: tokens,
    cost: z.object({ total: z.number() }),
  }),
});

const piEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message_start"), message: assistantMessage.pick({ role: true }) }),
  z.object({
    type: z.literal("message_update"),
    assistantMessageEvent: z.object({ type: z.literal("text_delta"), delta: z.string() }),
  }),
  z.object({ type: z.literal("message_end"), message: assistantMessage }),
  z.object({ type: z.literal("tool_execution_start"), toolName: z.string(), args: z.unknown() }),
  z.object({ type: z.literal("agent_settled") }),
]);

/** Pi exits with 0 after a provider's error, so only its last message tells how the run went. */
export function readPiStream(emit: (event: ChildEvent) => void): StreamReader {
  const usage = { inputTokens: 0, outputTokens: 0, costUsd: 0 };
  let last: z.infer<typeof assistantMessage> | undefined;
  let isSettled = false;

  return {
    read(record) {
      const { data: event } = piEvent.safeParse(record);
      switch (event?.type) {
        case "message_start":
          emit({ type: "message", ...(last?.stopReason === "error" && { isRetry: true }) });
          last = undefined;
          isSettled = false;
          return;
        case "message_update":
          return emit({ type: "text", delta: event.assistantMessageEvent.delta });
        case "message_end":
          last = event.message;
          usage.inputTokens += last.usage.input + last.usage.cacheRead + last.usage.cacheWrite;
          usage.outputTokens += last.usage.output;
          usage.costUsd += last.usage.cost.total;
          return emit({ type: "usage", usage: { ...usage } });
        case "tool_execution_start":
          return emit(programToolEvent(event.toolName, event.args));
        case "agent_settled":
          isSettled = true;
          return;
        case undefined:
      }
    },

    finish() {
      if (!isSettled || !last) return undefined;
      if (last.stopReason !== "stop") {
        throw new Error(last.errorMessage ?? `its answer was cut short (${last.stopReason})`);
      }
      const text = last.content.map((block) => block.text).join("");
      return { text, model: `${last.provider}/${last.model}`, usage };
    },
  };
}
