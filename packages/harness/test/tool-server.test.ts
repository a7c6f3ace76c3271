import { afterAll, expect, test } from "vitest";
import { startToolServer } from "../src/tool-server.ts";

const parameters = { type: "object", properties: {} };
const toolServer = await startToolServer({
  echo: { description: "Echoes", parameters, run: async (input) => JSON.stringify(input) },
  fail: { description: "Fails", parameters, run: () => Promise.reject(new Error("Refused.")) },
});
afterAll(() => toolServer.close());

const post = (body, token = toolServer.token) =>
  fetch(toolServer.url, { method: "POST", headers: { authorization: `Bearer ${token}` }, body });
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
