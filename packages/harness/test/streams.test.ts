import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readClaudeStream } from "../src/claude/stream.ts";
import { readCodexStream } from "../src/codex/stream.ts";
import { readPiStream } from "../src/pi/stream.ts";

const piMessage = (text, stopReason) => ({
  role: "assistant",
  content: [
    { type: "thinking", thinking: "Hmm" },
    { type: "text", text },
  ],
  provider: "mock",
  model: "m1",
  stopReason,
  usage: { input: 4, output: 2, cacheRead: 1, cacheWrite: 0, cost: { total: 0.25 } },
});
const piTurn = (text, stopReason) => [
  { type: "message_start", message: { role: "assistant" } },
  { type: "message_update", assistantMessageEvent: { type: "text_delta", delta: text } },
  { type: "message_end", message: piMessage(text, stopReason) },
];

const claudeTurn = (text, stop_reason) =>
  [
    { type: "message_start", message: { usage: { input_tokens: 5 } } },
    { type: "content_block_delta", delta: { type: "text_delta", text } },
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 2 } },
  ].map((event) => ({ type: "stream_event", event }));
const toolUse = { type: "tool_use", name: "mcp__pugi__read", input: { path: "a.ts" } };

const codexMessage = (text) => ({ type: "item.completed", item: { type: "agent_message", text } });
const codexCall = { type: "mcp_tool_call", server: "pugi", tool: "read", arguments: toolUse.input };

/** The same run in each program's events: a remark, a tool call, then the answer. */
const RUNS = {
  pi: [
    ...piTurn("Looking", "toolUse"),
    { type: "tool_execution_start", toolName: "pugi__read", args: toolUse.input },
    ...piTurn("Answer", "stop"),
    { type: "agent_settled" },
  ],
  claude: [
    ...claudeTurn("Looking", "tool_use"),
    { type: "assistant", message: { model: "m1", content: [toolUse] } },
    ...claudeTurn("Answer", "end_turn"),
    {
      type: "result",
      is_error: false,
      terminal_reason: "completed",
      result: "Answer",
      usage: { input_tokens: 8, cache_read_input_tokens: 2, output_tokens: 4 },
    },
  ],
  codex: [
    codexMessage("Looking"),
    { type: "item.started", item: codexCall },
    codexMessage("Answer"),
    { type: "turn.completed", usage: { input_tokens: 10, output_tokens: 4 } },
  ],
};
const READERS = { pi: readPiStream, claude: readClaudeStream, codex: readCodexStream };

function follow(name, records) {
  const events = [];
  const reader = READERS[name]((event) => events.push(event));
  for (const record of records) reader.read(record);
  return { events, answer: reader.finish() };
}

describe.each(Object.entries(RUNS))("%s", (name, run) => {
  test("reports the run in the common events", () => {
    const { events, answer } = follow(name, run);
    expect(answer).toMatchObject({ text: "Answer", usage: { inputTokens: 10, outputTokens: 4 } });
    expect(events.filter(({ type }) => type !== "usage")).toEqual([
      { type: "message" },
      { type: "text", delta: "Looking" },
      { type: "tool", name: "read", summary: "a.ts" },
      { type: "message" },
      { type: "text", delta: "Answer" },
    ]);
  });

  test("a stream that stops anywhere before its end has no answer", () => {
    for (const length of run.keys()) {
      expect(follow(name, run.slice(0, length)).answer).toBeUndefined();
    }
  });

  test("unknown records and fields change nothing", async () => {
    const noise = fc.array(fc.jsonValue(), { minLength: run.length, maxLength: run.length });
    const property = fc.property(noise, (values) => {
      const noisy = run.flatMap((record, index) => [
        values[index],
        { type: "future", ...Object(values[index]) },
        { ...record, future: values[index] },
      ]);
      expect(follow(name, noisy)).toEqual(follow(name, run));
    });
    await fc.assert(property, { seed: 2, numRuns: 60 });
  });

  test("a damaged record never crashes the reader or turns the remark into the answer", async () => {
    const junk = fc.jsonValue().filter((value) => value !== "Looking");
    const property = fc.property(fc.nat(run.length - 1), fc.nat(), junk, (index, choice, value) => {
      const keys = Object.keys(run[index]);
      const damaged = run.with(index, { ...run[index], [keys[choice % keys.length]]: value });
      try {
        expect(follow(name, damaged).answer?.text).not.toBe("Looking");
      } catch (error) {
        expect(error.constructor).toBe(Error);
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 500 });
  });
});

test("a program that kept a tool of its own is stopped", () => {
  const start = { type: "system", subtype: "init", tools: ["Bash"], mcp_servers: [] };
  const command = { type: "item.started", item: { type: "command_execution" } };
  expect(() => follow("claude", [start])).toThrow("Bash");
  expect(() => follow("codex", [command])).toThrow("shell");
});

test.for([
  ["pi", [...piTurn("Hal", "error"), ...piTurn("Whole", "stop")]],
  ["claude", [...claudeTurn("Hal").slice(0, 2), ...claudeTurn("Whole", "end_turn")]],
])("%s marks the message that follows a broken one as a retry", ([name, records]) => {
  const messages = follow(name, records).events.filter(({ type }) => type === "message");
  expect(messages).toEqual([{ type: "message" }, { type: "message", isRetry: true }]);
});
