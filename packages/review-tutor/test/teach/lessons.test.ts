import { createRepository } from "@pugi/testkit/repository";
import { UserError } from "@pugi/toolkit/errors";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readPaste } from "../../src/source/paste.ts";
import { readGrade, readQuiz, readTour } from "../../src/teach/replies.ts";
import { CHOICE, numbered, READER, scriptedRunner, startServer } from "../support.ts";

const repository = createRepository({ "a.ts": "one\n" });
repository.write({ "a.ts": "two\n" });
const input = readPaste({ as: "code", name: "a.ts", text: numbered(5) });

const STEP = { title: "T", path: "a.ts", start: 1, end: 1, why: "W", check: "C" };
const CHOSEN = { prompt: "Which?", choices: ["yes", "no"], answer: "yes", explanation: "Plainly." };
const OPEN = { prompt: "Why?", answer: "A model answer", explanation: "Hence." };
const tourOf = (...steps) => JSON.stringify({ summary: "S", steps });

test("a step is narrowed to the lines that exist", () => {
  const reply = tourOf({ ...STEP, start: "4", end: 99 }, { ...STEP, start: 50, end: null });
  expect(readTour(reply, input).steps.map(({ place }) => place)).toEqual([
    { path: "a.ts", lines: { side: "new", start: 4, end: 5 } },
    { path: "a.ts" },
  ]);
});

test("JSON is found inside prose and fences, and may itself hold a fence", () => {
  const json = JSON.stringify({ verdict: "Right", feedback: "Use\n```js\n{ a }\n```" }, null, 2);
  for (const reply of [
    json,
    `Sure: ${json} Done.`,
    `On {this}:\n\`\`\`json\n${json}\n\`\`\`\n{ok}`,
  ]) {
    expect(readGrade(reply)).toEqual({ verdict: "right", feedback: "Use\n```js\n{ a }\n```" });
  }
});

test("the right choice has no fixed position, and must be a choice", () => {
  const read = (question) => readQuiz(JSON.stringify({ questions: [question] }), input)[0];
  const firsts = Array.from({ length: 64 }, () => read(CHOSEN).choices[0]);
  expect(new Set(firsts)).toEqual(new Set(["yes", "no"]));
  expect(() => read({ ...CHOSEN, answer: "A" })).toThrow("one of the choices");
  expect(read({ ...CHOSEN, choices: null }).choices).toEqual([]);
});

test("any reply gives a tour within the change, or a clear error", async () => {
  const field = fc.constantFrom(...Object.keys(STEP), "side");
  const odd = fc
    .tuple(field, fc.jsonValue())
    .map(([key, value]) => tourOf({ ...STEP, [key]: value }));
  const property = fc.property(fc.oneof(odd, fc.string(), fc.json()), (reply) => {
    let steps = [];
    try {
      ({ steps } = readTour(reply, input));
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
    for (const { place } of steps) expect([1, 2, 3, 4, 5, undefined]).toContain(place.lines?.end);
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test("the model gets one chance to repair a reply", async () => {
  const replies = [tourOf({ ...STEP, path: "b.ts" }), tourOf(STEP), "No.", "Still no."];
  const runner = scriptedRunner(() => replies.shift());
  const { teach, call } = await startServer(repository.root, { runner });
  expect((await teach("tour")).error).toBeUndefined();
  expect(runner.children[0].prompts[1]).toContain("b.ts is not a file of the change");
  expect((await teach("tour")).error).toContain("could not be used");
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
