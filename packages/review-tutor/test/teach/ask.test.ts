import { once } from "node:events";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { UserError } from "@pugi/toolkit/errors";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/config/limits.ts";
import { CHOICE, numbered, READER, scriptedRunner, startServer } from "../support.ts";

const repository = createRepository({ "a.ts": "one\n" });
repository.write({ "a.ts": "two\n", ".env": "KEY=hunter2\n" });
const { root } = repository;
const QUESTION = { question: "Why?", choice: CHOICE, reader: READER };

function stallingRunner() {
  return scriptedRunner(async (_, { signal, onEvent }) => {
    onEvent({ type: "text", delta: "Half" });
    await once(signal, "abort");
    throw signal.reason;
  });
}

test("a question goes to a new child with the change, the selection and the reader", async () => {
  const runner = scriptedRunner(() => "Because.");
  const { teach, call } = await startServer(root, { runner });
  const place = { path: "a.ts", lines: { side: "new", start: 1, end: 1 }, quote: "+two" };
  await teach("ask", { question: "Why?", place });

  const [{ setup, prompts, isClosed }] = runner.children;
  expect(setup.repository).toBe(root);
  expect(setup.instructions).toMatch(/an expert.*Write in Deutsch.*is the code under review/s);
  expect(prompts[0]).toMatch(/1 \. -one\n\. 1 \+two.*`a\.ts:1`.*\+two.*Why\?$/s);
  expect(isClosed).toBe(true);
  expect((await call("viewModel")).exchanges).toMatchObject([
    { question: "Why?", place, answer: { outcome: "done", text: "Because." } },
  ]);
});

test("a follow-up carries its own conversation and no other, even to a new server", async () => {
  const runner = scriptedRunner((prompt) => `Answer to ${prompt.split("\n").at(-1)}`);
  const first = await startServer(root, { runner });
  const { id: threadId } = await first.teach("ask", { question: "Alpha?" });
  await first.teach("ask", { question: "Beta?" });
  const second = await startServer(root, { runner, home: first.home });
  await second.teach("ask", { question: "More?", threadId });
  expect(runner.children[2].prompts[0]).toContain("Answer to Alpha?");
  expect(runner.children[2].prompts[0]).not.toContain("Beta?");
});

test("the tutor is told when the checkout differs, and reads no folder that is no repository", async () => {
  const runner = scriptedRunner(() => "Fine.");
  await (await startServer(root, { runner, source: "HEAD" })).teach("ask", QUESTION);
  const outside = await startServer(scratchFolder(), { runner, source: undefined });
  const inputId = await outside.call("paste", { as: "code", text: "x" });
  await outside.teach("ask", { ...QUESTION, inputId });

  const [differing, absent] = runner.children.map(({ setup }) => setup);
  expect(differing.instructions).toContain("is NOT the code under review");
  expect(absent.instructions).toContain("There is no checkout");
  expect(absent.repository).toBeUndefined();
});

test("a secret file reaches the child neither in the prompt nor through its tool", async () => {
  const runner = scriptedRunner(async (prompt, _, { tools }) => {
    return prompt + (await tools.read_change.run({ path: ".env" }));
  });
  const { teach, call } = await startServer(root, { runner });
  await teach("ask", { question: "Why?", place: { path: ".env" } });
  const { text } = (await call("viewModel")).exchanges[0].answer;
  expect(text.match(/withheld/g)).toHaveLength(2);
  expect(text).not.toContain("hunter2");
});

test("a change too large for a prompt is listed, and can be read to its end", async () => {
  const large = createRepository();
  large.write({ "large.txt": numbered(20_000), "small.txt": "tiny\n" });
  const runner = scriptedRunner(() => "Fine.");
  await (await startServer(large.root, { runner })).teach("ask", QUESTION);

  const [{ setup, prompts }] = runner.children;
  expect(prompts[0]).toMatch(/\+tiny.*Use read_change.*large\.txt \(added, \+20000/s);
  const read = (page) => setup.tools.read_change.run({ path: "large.txt", page });
  const [, pages] = /page 1 of (\d+)/.exec(await read(1));
  expect(await read(Number(pages))).toContain("+line 20000");
});

test("a page that opens mid-answer gets the text so far, and stopping keeps it", async () => {
  const { call, watch } = await startServer(root, { runner: stallingRunner() });
  const first = await watch();
  await call("ask", QUESTION);
  const { id } = await first.next("text");
  const second = await watch();
  expect((await second.next("hello")).jobs).toMatchObject([{ id, text: "Half" }]);

  await call("stop", { id });
  await second.next("ended");
  expect((await call("viewModel")).exchanges[0].answer).toMatchObject({
    outcome: "stopped",
    text: "Half",
  });
});

test("only so many answers run at once, and stopping the server ends and keeps them all", async () => {
  const runner = stallingRunner();
  const { call, server, home } = await startServer(root, { runner });
  const asked = await Promise.allSettled(
    Array.from({ length: LIMITS.answersAtOnce + 2 }, () => call("ask", QUESTION)),
  );
  const refusals = asked.filter(({ status }) => status === "rejected");
  expect(refusals.map(({ reason }) => reason.message)).toEqual(
    Array(2).fill(expect.stringContaining("already working")),
  );

  await server.stop();
  expect(runner.children.every(({ isClosed }) => isClosed)).toBe(true);
  const { exchanges } = await (await startServer(root, { home })).call("viewModel");
  expect(exchanges.map(({ answer }) => answer?.outcome)).toEqual(
    Array(LIMITS.answersAtOnce).fill("stopped"),
  );
});

test.for([
  [scriptedRunner(() => Promise.reject(new UserError("No quota.", "Pay."))), {}, "No quota. Pay."],
  [stallingRunner(), { answerMinutes: 0.001 }, "did not finish"],
])("a failure is kept with its reason (%#)", async ([runner, options, reason]) => {
  const { teach, call } = await startServer(root, { runner, options });
  await teach("ask", QUESTION);
  const { answer } = (await call("viewModel")).exchanges[0];
  expect(answer).toMatchObject({ outcome: "failed", error: expect.stringContaining(reason) });
});

test("the server checks harness, model and level, and applies a pinned level itself", async () => {
  const runner = scriptedRunner(() => "Fine.");
  const { teach, call } = await startServer(root, { runner });
  const askWith = (choice) => teach("ask", { ...QUESTION, choice: { ...CHOICE, ...choice } });
  expect((await call("harnesses")).map(({ name, problem }) => [name, problem?.reason])).toEqual([
    ...["pi", "claude", "codex"].map((name) => [name, expect.stringContaining("not installed")]),
    ["test", undefined],
  ]);
  await expect(askWith({ harness: "pi" })).rejects.toThrow("not a usable harness");
  await expect(askWith({ model: "other" })).rejects.toThrow("cannot run other");
  await expect(askWith({ effort: "high" })).rejects.toThrow("no thinking level");
  await expect(askWith({ model: "pinned", effort: "low" })).rejects.toThrow("no thinking level");
  await askWith({ model: "pinned" });
  await askWith({ model: "thinker", effort: "low" });
  expect(runner.children.map(({ setup }) => setup.effort)).toEqual(["high", "low"]);
});

test("all that the model wrote is the answer, but for a message that it had to begin again", async () => {
  const runner = scriptedRunner((_, { onEvent }) => {
    for (const event of [
      { type: "message" },
      { type: "text", delta: "The anal" },
      { type: "message", isRetry: true },
      { type: "text", delta: "The analysis." },
      { type: "tool", name: "grep", summary: "x" },
      { type: "message" },
      { type: "text", delta: "Conf" },
    ]) {
      onEvent(event);
    }
    return "Confirmed.";
  });
  const { teach, call } = await startServer(root, { runner });
  await teach("ask", QUESTION);
  expect((await call("viewModel")).exchanges[0].answer.text).toBe("The analysis.\n\nConfirmed.");
});

test("a follow-up tells the model of a question that failed, and of an answer that was cut", async () => {
  const turns = [
    () => Promise.reject(new UserError("No quota.", "")),
    ({ onEvent }) => {
      onEvent({ type: "text", delta: "Half" });
      throw new UserError("Lost.", "");
    },
    () => "Fine.",
  ];
  const runner = scriptedRunner((_, options) => turns.shift()(options));
  const { teach } = await startServer(root, { runner });
  const { id: threadId } = await teach("ask", { question: "Alpha?" });
  for (const question of ["Try again", "Go on"]) await teach("ask", { question, threadId });
  expect(runner.children[2].prompts[0]).toMatch(
    /Alpha\?\s+That got no answer.*cut off before its end:\nHalf.*Go on$/s,
  );
});

test("where the checkout has moved on, the model can read files as the change left them", async () => {
  const moved = createRepository({ "a.ts": "one\n", "b.ts": "then\n", ".env": "KEY=hunter2\n" });
  moved.commit("The change", { "a.ts": "two\n" });
  moved.commit("Later", { "b.ts": "now\n" });
  const runner = scriptedRunner(() => "Fine.");
  await (await startServer(moved.root, { runner, source: "HEAD~" })).teach("ask", QUESTION);
  const read = (path) => runner.children[0].setup.tools.read_reviewed_file.run({ path });
  expect(await read("b.ts")).toMatch(/^1 then/);
  expect(await read("a.ts")).toMatch(/^1 two/);
  expect(await read(".env")).toContain("withheld");
  await expect(read("../outside")).rejects.toThrow("is not in this change or its commit");
});

test("the model is shown the characters that take no room, as the reader is", async () => {
  const hiding = createRepository({ "a.ts": "one\n" });
  hiding.write({ "a.ts": "one\u{e0041}\n" });
  const runner = scriptedRunner(() => "Fine.");
  await (await startServer(hiding.root, { runner })).teach("ask", QUESTION);
  const [{ prompts, setup }] = runner.children;
  expect(prompts[0]).toContain("+one<U+E0041>");
  expect(await setup.tools.read_change.run({ path: "a.ts" })).toContain("+one<U+E0041>");
});

test("a harness that was not usable is looked at again", async () => {
  const runner = scriptedRunner(() => "Fine.");
  const { models } = runner;
  runner.models = async () => [];
  const { call, teach } = await startServer(root, { runner });
  expect((await call("harnesses")).at(-1).problem.reason).toContain("has no model");
  runner.models = models;
  expect((await call("harnesses")).at(-1).problem).toBeUndefined();
  await teach("ask", QUESTION);
  expect(runner.children).toHaveLength(1);
});
