import { steps } from "@pugi/testkit/model/script";
import { createRepository } from "@pugi/testkit/repository";
import { UserError } from "@pugi/toolkit/errors";
import { describe, expect, test, vi } from "vitest";
import { HARNESS_NAMES } from "../src/names.ts";
import { setUp, signal } from "./setup.ts";

const OUTPUT_LIMIT = { pi: "length", claude: "max_tokens", codex: "max_output_tokens" };
const KEY = "sk-test-0123456789abcdef";

describe.each(HARNESS_NAMES)("%s", (name) => {
  test("answers a long prompt with our instructions and the chosen effort", async () => {
    const { model, start, files } = await setUp(name, () => ({
      text: ["Héllo\u2028", "there"],
      usage: { input: 100, output: 20 },
    }));
    const prompt = `Review this: ${"x ".repeat(125_000)}end`;
    const events = [];
    const child = await start({ effort: "low" });
    const reply = await child.ask(prompt, { signal, onEvent: (event) => events.push(event) });

    expect(reply).toMatchObject({
      text: "Héllo\u2028there",
      usage: { inputTokens: 100, outputTokens: 20 },
    });
    expect(reply.model).toContain(model.requests[0].model);
    expect(events.map((event) => event.delta ?? "").join("")).toBe(reply.text);
    expect(model.requests).toMatchObject([
      { user: prompt, effort: "low", system: expect.stringContaining("Our instructions.") },
    ]);
    expect(files()).toEqual([]);
  });

  test("uses the repository and our tools, and remembers them in a follow-up", async () => {
    const toolCalls = [
      { name: "read", input: { path: "app.ts" } },
      { name: "shell", input: { command: "date" } },
    ];
    const { model, start } = await setUp(name, steps({ toolCalls }, "First answer"));
    const shell = {
      description: "Runs a command",
      parameters: { type: "object", properties: { command: { type: "string" } } },
      run: async ({ command }) => `ran ${command}`,
    };
    const { root } = createRepository({ "app.ts": "const answer = 42;\n" });
    const child = await start({ repository: root, tools: { shell } });
    const events = [];
    await child.ask("First question", { signal, onEvent: (event) => events.push(event) });
    expect(events).toContainEqual({ type: "tool", name: "read", summary: "app.ts" });
    expect(model.requests[1].toolResults.join()).toContain("ran date");

    model.play(() => "Second answer");
    expect((await child.ask("And then?", { signal })).text).toBe("Second answer");
    for (const part of ["First question", "answer = 42", "ran date", "First answer", "And then?"]) {
      expect(model.requests[0].user).toContain(part);
    }
  });

  test.each([
    ["an empty answer", { reasoning: "Hmm" }],
    ["an answer at the output limit", { text: "Half", finish: OUTPUT_LIMIT[name] }],
    ["a cut stream", { text: "Half", end: "cut" }],
    ["an error in the stream", { text: "Half", end: "error" }],
    ["a refused key", { status: 401, body: { error: { message: `Wrong key ${KEY}` } } }],
  ])("fails on %s", async (_, reply) => {
    const { ask } = await setUp(name, () => reply);
    const error = await ask("Hello").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).not.toContain(KEY);
  });

  test("does not take the last piece of a resumed answer for the whole answer", async () => {
    const { model, ask } = await setUp(name, () =>
      model.requests.length === 1 ? { text: "Start", finish: OUTPUT_LIMIT[name] } : "End",
    );
    await expect(ask("Hello")).rejects.toThrow(UserError);
  });

  test("leaves nothing behind when cancelled in a hang, and can be asked again", async () => {
    const { model, start, processes, files } = await setUp(name, () => ({ end: "hang" }));
    const child = await start({ repository: createRepository({}).root });
    const cancel = new AbortController();
    const asking = child.ask("Hello", { signal: cancel.signal });
    await vi.waitUntil(() => model.requests.length > 0, { timeout: 60_000 });
    expect(processes()).not.toEqual([]);

    cancel.abort(new Error("Stopped"));
    await expect(asking).rejects.toThrow("Stopped");
    expect(files()).toEqual([]);
    await expect.poll(processes, { timeout: 10_000 }).toEqual([]);

    model.play(() => "Awake");
    expect((await child.ask("Hello", { signal })).text).toBe("Awake");
  });
});
