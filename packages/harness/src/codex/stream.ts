import type { ChildEvent, Usage } from "@pugi/host/contract/runner";
import * as z from "zod";
import type { StreamReader } from "../connector.ts";
import { mcpName, programToolEvent } from "../tool-names.ts";

const startedItem = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("mcp_tool_call"),
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown(),
  }),
  z.object({ type: z.literal("command_execution") }),
]);

const codexEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("item.started"), item: startedItem }),
  z.object({
    type: z.literal("item.completed"),
    item: z.object({ type: z.literal("agent_message"), text: z.string() }),
  }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
]);

/** `codex exec` sends each message whole, and names neither the model nor a cost. */
export function readCodexStream(emit: (event: ChildEvent) => void): StreamReader {
  let text = "";
  let usage: Usage | undefined;
  let failure: string | undefined;

  return {
    read(record) {
      const { data: event } = codexEvent.safeParse(record);
      switch (event?.type) {
        case "item.started": {
          const { item } = event;
          if (item.type === "command_execution") {
            throw new Error("it ran a command although its shell was switched off");
          }
          // What it said before a tool call was commentary, not the answer.
          text = "";
          return emit(programToolEvent(mcpName(item.server, item.tool), item.arguments));
        }
        case "item.completed":
          text = event.item.text;
          emit({ type: "message" });
          return emit({ type: "text", delta: text });
        case "turn.completed":
          usage = {
            inputTokens: event.usage.input_tokens,
            outputTokens: event.usage.output_tokens,
          };
          return emit({ type: "usage", usage });
        case "turn.failed":
          failure = event.error.message;
          return;
        case undefined:
      }
    },

    finish() {
      if (failure !== undefined) throw new Error(failure);
      return usage && { text, usage };
    },
  };
}
