import { afterAll, expect, test } from "vitest";
import { steps } from "../../src/model/script.ts";
import { startModelServer } from "../../src/model/server.ts";

const model = await startModelServer();
afterAll(() => model.close());

const user = { role: "user", content: "Question" };
const call = { name: "read", input: {} };

/** One conversation in each API: a question, a tool call and its result. */
const REQUESTS = {
  anthropic: {
    path: "/v1/messages?beta=true",
    headers: { "x-api-key": "key" },
    body: {
      system: [{ text: "Rules" }],
      tools: [{ name: "mcp__pugi__read" }],
      messages: [
        user,
        { role: "assistant", content: [{ type: "tool_use" }] },
        { role: "user", content: [{ type: "tool_result", content: "Result" }] },
      ],
    },
  },
  gemini: {
    path: "/v1beta/models/m:generateContent",
    headers: { "x-goog-api-key": "key" },
    body: {
      systemInstruction: { parts: [{ text: "Rules" }] },
      tools: [{ functionDeclarations: [{ name: "mcp__pugi__read" }] }],
      contents: [
        { role: "user", parts: [{ text: "Question" }] },
        { role: "model", parts: [{ functionCall: {} }] },
        { role: "user", parts: [{ functionResponse: { response: "Result" } }] },
      ],
    },
  },
  chat: {
    path: "/v1/chat/completions",
    headers: { authorization: "Bearer key" },
    body: {
      tools: [{ function: { name: "mcp__pugi__read" } }],
      messages: [
        { role: "system", content: "Rules" },
        user,
        { role: "assistant", content: null },
        { role: "tool", content: "Result" },
      ],
    },
  },
  responses: {
    path: "/v1/responses",
    headers: { authorization: "Bearer key" },
    body: {
      instructions: "Rules",
      tools: [{ type: "function", name: "mcp__pugi__read" }],
      input: [
        user,
        { role: "assistant", content: "Looking" },
        { type: "function_call" },
        { type: "function_call_output", output: "Result" },
      ],
    },
  },
};

function send({ path, headers, body }) {
  const content = JSON.stringify({ model: "m", ...body });
  return fetch(model.url + path, { method: "POST", headers, body: content });
}

test.each(Object.entries(REQUESTS))("reads and answers %s", async (api, request) => {
  model.play(steps("First", { text: ["Sec", "ond"], toolCalls: [call] }));
  const reply = await (await send(request)).text();
  expect(reply).toContain('"Second"');
  expect(reply).toContain('"mcp__pugi__read"');
  expect(model.requests).toMatchObject([
    { api, model: "m", key: "key", system: "Rules", user: "Question", step: 1 },
  ]);
  expect(model.requests[0].toolResults).toEqual([expect.stringContaining("Result")]);
});

test("sends an HTTP error with its headers", async () => {
  model.play(() => ({ status: 429, headers: { "retry-after": "3" } }));
  const { status, headers } = await send(REQUESTS.chat);
  expect([status, headers.get("retry-after")]).toEqual([429, "3"]);
});

test("a script that throws fails the request with its message", async () => {
  model.play(() => Promise.reject(new Error("Unexpected prompt")));
  expect(await (await send(REQUESTS.chat)).text()).toContain("Unexpected prompt");
});
