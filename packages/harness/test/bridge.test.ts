import { afterAll, expect, test } from "vitest";
import { openBridge } from "../src/bridge.ts";

const parameters = { type: "object", properties: {} };
const bridge = await openBridge({
  echo: { description: "Echoes", parameters, run: async (input) => JSON.stringify(input) },
  fail: { description: "Fails", parameters, run: () => Promise.reject(new Error("Refused.")) },
});
afterAll(() => bridge.close());

const post = (body, token = bridge.token) =>
  fetch(bridge.url, { method: "POST", headers: { authorization: `Bearer ${token}` }, body });
const call = (name) =>
  JSON.stringify({ id: 7, method: "tools/call", params: { name, arguments: { a: 1 } } });

test.each([
  ["echo", '{"a":1}', undefined],
  ["fail", "Refused.", true],
  ["constructor", "There is no tool named constructor. Use one of: echo, fail.", true],
])("answers a call to %s", async (name, text, isError) => {
  const { id, result } = await (await post(call(name))).json();
  expect({ id, ...result }).toEqual({ id: 7, content: [{ type: "text", text }], isError });
});

test("refuses a wrong token and a broken request", async () => {
  expect((await post(call("echo"), "guess")).status).toBe(403);
  expect((await post("{")).status).toBe(400);
});
