import { UserError } from "@pugi/toolkit/errors";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fileNamesOf } from "../../src/change/file-names.ts";
import { locationSchema } from "../../src/change/input.ts";
import { describeLocation } from "../../src/change/location.ts";
import { readPaste } from "../../src/source/paste.ts";
import { readGrade, readQuiz, readTour } from "../../src/teach/replies.ts";

const input = readPaste({ as: "patch", text: "--- a.ts\n+++ a.ts\n@@ -9 +9 @@\n-a\n+b\n" });
const subject = { input, names: fileNamesOf(input.files, ["lib/other.ts"]) };

const STEP = { title: "T", path: "a.ts", start: 1, end: 1, why: "W", check: "C" };
const CHOSEN = { prompt: "Which?", choices: ["yes", "no"], answer: "yes", explanation: "Plainly." };
const tourOf = (...steps) => JSON.stringify({ summary: "S", steps });
const quizOf = (...questions) => readQuiz(JSON.stringify({ questions }), subject);

test.for([
  [{ start: "4", end: 6 }, "a.ts:4-6"],
  [{ start: "L4-L6", end: null }, "a.ts:4-6"],
  [{ start: 9, end: 2, side: "OLD" }, "a.ts:9 (old)"],
  [{ path: "./a.ts:7-8", start: null, end: null }, "a.ts:7-8"],
  [{ path: "a.ts:9", start: null, end: null, side: "old" }, "a.ts:9 (old)"],
  [{ path: "a.ts:9 (old)", start: 9, end: 9 }, "a.ts:9 (old)"],
  [{ path: "b/a.ts", start: 0, end: 0 }, "a.ts"],
  [{ path: "other.ts" }, "lib/other.ts:1"],
])("a step with %j is on %s, changed or not", ([pointer, expected]) => {
  const [{ place }] = readTour(tourOf({ ...STEP, ...pointer }), subject).steps;
  expect(describeLocation(place)).toBe(expected);
});

test("a bad path costs a step its link, and a step with no words is left out", () => {
  const { steps } = readTour(
    tourOf(STEP, { ...STEP, path: "nowhere.ts" }, { path: "a.ts" }),
    subject,
  );
  expect(steps.map(({ place }) => place?.path)).toEqual(["a.ts", undefined]);
});

test.for([
  `The object {a: 1} and the set {x}. ${tourOf(STEP)} Mind the } too.`,
  `${tourOf({ ...STEP, title: "Draft" })} On second thoughts: ${tourOf(STEP)}`,
  tourOf(STEP).replace("}]", "},]"),
  JSON.stringify([STEP]),
])("a tour is read from %s", (reply) => {
  expect(readTour(reply, subject).steps).toMatchObject([{ title: "T" }]);
});

test("a tour that was cut off is not passed off as whole", () => {
  expect(() => readTour(tourOf(STEP, STEP).slice(0, -30), subject)).toThrow("no usable tour");
});

test.for([
  [[1, 2, true], 2, "2"],
  [["A) yes", "B) no"], "B", "no"],
  [["A. yes", "B. no"], "B. no", "no"],
  [{ A: "yes", B: "no" }, "A", "yes"],
  [["`Yes`.", "no"], "yes", "`Yes`."],
  [["B", "A"], "A", "A"],
])("of the choices %j, the answer %j means %s", ([choices, answer, expected]) => {
  const [question] = quizOf({ ...CHOSEN, choices, answer });
  expect(question.answer).toBe(expected);
  expect(question.choices).toContain(expected);
});

test("a choice that speaks of the others keeps its place, and theirs if it names them", () => {
  const choicesOf = (...choices) => quizOf({ ...CHOSEN, choices, answer: "B" })[0].choices;
  const lasts = Array.from({ length: 20 }, () => choicesOf("x", "y", "z", "None of the above")[3]);
  expect(new Set(lasts)).toEqual(new Set(["None of the above"]));
  expect(choicesOf("x", "y", "Both A and B")).toEqual(["A. x", "B. y", "C. Both A and B"]);
});

test("one question with no right choice does not void the quiz", () => {
  expect(quizOf({ ...CHOSEN, answer: 1 }, CHOSEN)).toHaveLength(1);
});

test.for([
  ["Partially correct", "partly"],
  ["Correct", "right"],
  ["incorrect", "wrong"],
])("the verdict %s is %s", ([verdict, expected]) => {
  expect(readGrade(JSON.stringify({ verdict, feedback: "F" })).verdict).toBe(expected);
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
  const read = (question) => readQuiz(JSON.stringify({ questions: [question] }), subject)[0];
  const firsts = Array.from({ length: 64 }, () => read(CHOSEN).choices[0]);
  expect(new Set(firsts)).toEqual(new Set(["yes", "no"]));
  expect(() => read({ ...CHOSEN, answer: "maybe" })).toThrow("no usable quiz");
  expect(read({ ...CHOSEN, choices: null }).choices).toEqual([]);
});

test("any reply gives a tour of real files, or a clear error", async () => {
  const field = fc.constantFrom(...Object.keys(STEP), "side");
  const odd = fc
    .tuple(field, fc.jsonValue())
    .map(([key, value]) => tourOf({ ...STEP, [key]: value }));
  const property = fc.property(fc.oneof(odd, fc.string(), fc.json()), (reply) => {
    let steps = [];
    try {
      ({ steps } = readTour(reply, subject));
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
    for (const { place } of steps) expect(locationSchema.parse(place).path).toBe("a.ts");
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});
