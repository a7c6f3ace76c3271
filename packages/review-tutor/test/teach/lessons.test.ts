import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { CHOICE, READER, scriptedRunner, startServer } from "../support.ts";

const repository = createRepository({ "a.ts": "one\n" });
repository.write({ "a.ts": "two\n" });

const STEP = { title: "T", path: "a.ts", start: 1, end: 1, why: "W", check: "C" };
const CHOSEN = { prompt: "Which?", choices: ["yes", "no"], answer: "yes", explanation: "Plainly." };
const OPEN = { prompt: "Why?", answer: "A model answer", explanation: "Hence." };
const tourOf = (...steps) => JSON.stringify({ summary: "S", steps });

test("the model gets one chance to repair a reply", async () => {
  const replies = [tourOf({ ...STEP, path: "b.ts" }), tourOf(STEP), "No.", "Still no."];
  const runner = scriptedRunner(() => replies.shift());
  const { teach, call } = await startServer(repository.root, { runner });
  const failures = async () => Object.values((await call("viewModel")).failures);
  await teach("tour");
  expect(await failures()).toEqual([]);
  expect(runner.children[0].prompts[1]).toContain("is a file of the change");
  await teach("tour");
  expect(await failures()).toEqual([
    "The model's reply held no usable tour. Try again, or choose another model.",
  ]);
  expect((await call("viewModel")).tour.steps).toMatchObject([{ title: "T" }]);
});

async function startQuiz() {
  const runner = scriptedRunner((prompt, { onEvent }) => {
    const isGrading = prompt.includes('"verdict"');
    const reply = isGrading
      ? { verdict: "partly", feedback: "Nearly." }
      : { questions: [CHOSEN, OPEN] };
    onEvent({ type: "text", delta: JSON.stringify(reply) });
    return JSON.stringify(reply);
  });
  const client = await startServer(repository.root, { runner });
  const page = await client.watch();
  await client.teach("quiz");
  return { ...client, runner, page, questions: (await client.call("viewModel")).questions };
}

test("the page learns an answer only after an attempt", async () => {
  const { call, page, questions } = await startQuiz();
  expect(JSON.stringify([questions, page.events])).not.toMatch(/Plainly|model answer|"answer"/);
  await call("choose", { questionId: questions[0].id, answer: "no" });
  expect((await call("viewModel")).questions[0]).toMatchObject({
    attempts: [{ verdict: "wrong" }],
    solution: { answer: "yes", explanation: "Plainly." },
  });
});

test("a model grades an open answer, which is no choice", async () => {
  const { call, teach, runner, questions } = await startQuiz();
  const attempt = { questionId: questions[1].id, answer: "My words" };
  await expect(call("choose", attempt)).rejects.toThrow("not one of the choices");
  await teach("grade", { ...attempt, choice: CHOICE, reader: READER });
  expect(runner.children[1].prompts[0]).toMatch(/A model answer.*My words/s);
  expect((await call("viewModel")).questions[1].attempts).toMatchObject([
    { verdict: "partly", feedback: "Nearly." },
  ]);
});

test("a missed question comes back with other sources until it is put right", async () => {
  const { call, questions } = await startQuiz();
  const questionId = questions[0].id;
  await call("choose", { questionId, answer: "no" });
  const inputId = await call("open", { source: "HEAD" });
  expect((await call("viewModel", { inputId })).questions).toMatchObject([
    { id: questionId, from: "Uncommitted changes" },
  ]);

  await call("choose", { inputId, questionId, answer: "yes" });
  const later = await call("open", { source: "staged" });
  expect((await call("viewModel", { inputId: later })).questions).toEqual([]);
});

test("JSON that came before a tool call is not lost to the closing words", async () => {
  const runner = scriptedRunner((_, { onEvent }) => {
    onEvent({ type: "text", delta: tourOf(STEP) });
    onEvent({ type: "tool", name: "read", summary: "a.ts" });
    return "Checked.";
  });
  const { teach, call } = await startServer(repository.root, { runner });
  await teach("tour");
  expect((await call("viewModel")).tour.steps).toHaveLength(1);
});

test("the step that the reader is at outlasts the server, but not its tour", async () => {
  const runner = scriptedRunner(() => tourOf(STEP, STEP));
  const first = await startServer(repository.root, { runner });
  await first.teach("tour");
  await first.call("step", { number: 2 });
  await first.server.stop();
  const { call, teach } = await startServer(repository.root, { runner, home: first.home });
  expect((await call("viewModel")).step).toBe(2);
  await teach("tour");
  expect((await call("viewModel")).step).toBeUndefined();
});
