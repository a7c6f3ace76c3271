import { expect, test } from "vitest";
import { answerMcp } from "../../src/claude-codex/mcp-answer.ts";

const parameters = { type: "object", properties: {} };
const greet = {
  description: "Greets",
  parameters,
  run: async ({ who }, from) => `${from} greets ${who}`,
};
const ask = (method, params?) =>
  answerMcp({ name: "sample", tools: { greet } }, { id: 7, method, params }, "Ada");

test("lists and runs tools", async () => {
  expect((await ask("tools/list")).result.tools).toEqual([
    { name: "greet", description: "Greets", inputSchema: parameters },
  ]);
  expect(await ask("tools/call", { name: "greet", arguments: { who: "you" } })).toEqual({
    jsonrpc: "2.0",
    id: 7,
    result: { content: [{ type: "text", text: "Ada greets you" }] },
  });
});

test("an unknown tool fails the call, and an unknown method the request", async () => {
  expect((await ask("tools/call", { name: "constructor" })).result).toEqual({
    content: [{ type: "text", text: "There is no tool named constructor. Use one of: greet." }],
    isError: true,
  });
  expect((await ask("resources/list")).error.code).toBe(-32_601);
});
