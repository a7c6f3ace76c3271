import { testHost } from "@pugi/testkit/command";
import { steps } from "@pugi/testkit/model/script";
import { tool } from "@pugi/toolkit/tool";
import { expect, test } from "vitest";
import * as z from "zod";
import { optionsSchema } from "../../src/config/options.ts";
import { resolveModel } from "../../src/models/model.ts";
import { ask, createAskContext } from "../../src/review/ask.ts";
import { jsonFormat } from "../../src/review/reply/json.ts";
import { openCache } from "../../src/store/cache.ts";
import { CLEAN, httpError } from "../replies.ts";
import { model } from "../scene.ts";

const READ = { toolCalls: [{ name: "read", input: { path: "b.ts" } }] };

function askWith(files, { provider = "gateway", ...more } = {}) {
  const host = testHost({ cwd: "." });
  const cache = openCache("results", { note() {} });
  const read = tool("Reads a file.", z.object({ path: z.string() }), ({ path }) => {
    if (path in files) return files[path];
    throw new Error(`There is no ${path}.`);
  });
  const prompt = { instructions: "Review.", sections: { CHANGE: "a" }, digest: "1" };
  const context = createAskContext(optionsSchema.parse({}), cache, host.signal);
  const question = { asker: "test", prompt, tools: { read }, ...more };
  return ask(resolveModel({ provider, id: "m" }, host), question, context);
}

test.each(["anthropic", "google", "gateway"])(
  "a model on %s looks things up, and remembers them when it is asked again",
  async (provider) => {
    model.play((request) =>
      request.user.includes("CHANGE") ? steps(READ, "Fine.")(request) : CLEAN,
    );
    const answer = await askWith({ "b.ts": "the callee" }, { provider });

    expect(answer).toMatchObject({
      reply: { text: CLEAN },
      rejected: ["Fine."],
      lookups: [{ tool: "read" }],
    });
    expect(model.requests[2]).toMatchObject({
      tools: ["read"],
      raw: expect.stringContaining("the callee"),
    });
    expect(model.requests[2].raw).not.toMatch(/json_schema|responseJsonSchema/);
  },
);

test("a wrong call is answered with its error", async () => {
  const toolCalls = [
    { name: "write", input: {} },
    { name: "read", input: { path: 1 } },
    ...READ.toolCalls,
  ];
  model.play(steps({ toolCalls }, CLEAN));
  expect((await askWith({})).reply.text).toBe(CLEAN);
  expect(model.requests[1].toolResults.join("\n")).toMatch(/write[^]*expected string[^]*no b\.ts/);
});

test("an answer is cached for as long as what it looked up stays the same", async () => {
  model.play(steps(READ, CLEAN));
  const cached = [];
  for (const files of [{}, {}, { "b.ts": "1" }, { "b.ts": "1", "c.ts": "" }, { "b.ts": "2" }]) {
    cached.push((await askWith(files)).cached);
  }
  expect(cached).toEqual([false, true, false, true, false]);
});

test.each([
  httpError(400, "registry.ollama.ai/library/m:latest does not support tools"),
  httpError(404, "No endpoints found that support tool use."),
  httpError(500, "tools param requires --jinja flag"),
])("a server that answers tools with %j still reviews, and the answer says so", async (refusal) => {
  model.play(({ tools }) => (tools.length > 0 ? refusal : CLEAN));
  expect(await askWith({})).toMatchObject({ reply: { text: CLEAN }, toolsRefused: true });
});

test("a model is told when its lookups are spent, and one that never stops is asked without tools", async () => {
  model.play(({ tools }) => (tools.length > 0 ? READ : CLEAN));
  const { reply, lookups } = await askWith({ "b.ts": "1" }, { maxLookups: 2 });
  expect([reply.text, lookups.length, model.requests.length]).toEqual([CLEAN, 2, 7]);
  expect(model.requests[3].toolResults.at(-1)).toContain("Answer now");
});

test("lookups are spent by size too", async () => {
  model.play(steps(READ, READ, READ, CLEAN));
  expect((await askWith({ "b.ts": "word ".repeat(25_000) })).lookups).toHaveLength(2);
});

test("lookups that push the change out of the context are given up", async () => {
  const usage = (request) => ({
    input: request.step > 0 ? 3000 : Math.ceil(request.raw.length / 6),
    output: 5,
  });
  model.play(
    (request) => ({
      ...(request.tools.length > 0 && request.step === 0 ? READ : { text: CLEAN }),
      usage: usage(request),
    }),
    [{ id: "m", max_model_len: 4000 }],
  );
  const { reply } = await askWith({ "b.ts": "word ".repeat(3000) });
  expect([reply.text, model.requests.map(({ tools }) => tools.length)]).toEqual([CLEAN, [1, 1, 0]]);
});

test("another kind of question has its own form of reply", async () => {
  model.play(() => (model.requests.length === 1 ? CLEAN : 'So: {"holds":true}'));
  const answer = await askWith({}, { format: jsonFormat(z.object({ holds: z.boolean() })) });
  expect(answer).toMatchObject({ reply: { text: 'So: {"holds":true}' }, rejected: [CLEAN] });
  expect(model.requests[1].body.response_format.json_schema.schema.required).toEqual(["holds"]);
});
