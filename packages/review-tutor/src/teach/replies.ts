import { randomInt, randomUUID } from "node:crypto";
import { messageOf, UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import type { Input, CodeLocation } from "../change/input.ts";
import { linesOf } from "../change/lines.ts";
import type { Question, Step } from "../store/records.ts";

const text = z.string().trim().min(1);
const lineNumber = z.coerce.number().int().nullish();

const pointerSchema = z.object({
  path: z.string().nullish(),
  side: z.string().nullish(),
  start: lineNumber,
  end: lineNumber,
});

const tourSchema = z.object({
  summary: text,
  steps: z
    .array(pointerSchema.extend({ title: text, why: text, check: text }))
    .min(1)
    .max(40),
});

const questionSchema = pointerSchema
  .extend({
    prompt: text,
    choices: z.array(text).max(9).nullish(),
    answer: text,
    explanation: text,
  })
  .refine(({ choices, answer }) => !choices?.length || choices.includes(answer), {
    error: "answer must be the exact text of one of the choices",
  });

const quizSchema = z.object({ questions: z.array(questionSchema).min(1).max(20) });

const gradeSchema = z.object({
  verdict: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["right", "partly", "wrong"])),
  feedback: text,
});

export class ReplyError extends UserError {
  constructor(problem: string) {
    super(`The model's reply could not be used (${problem}).`, "Try again, or try another model.");
  }
}

export function readTour(reply: string, input: Input): { summary: string; steps: Step[] } {
  const { summary, steps } = readJson(reply, tourSchema);
  return {
    summary,
    steps: steps.map(({ title, why, check, ...pointer }) => {
      const place = locate(pointer, input);
      if (!place) throw new ReplyError(`${pointer.path} is not a file of the change`);
      return { title, place, why, check };
    }),
  };
}

export function readQuiz(reply: string, input: Input): Question[] {
  const { questions } = readJson(reply, quizSchema);
  return questions.map(({ prompt, choices, answer, explanation, ...pointer }) => ({
    id: randomUUID(),
    prompt,
    place: locate(pointer, input),
    // Models put the right choice in a favourite position.
    choices: shuffled([...new Set(choices)]),
    answer,
    explanation,
  }));
}

export function readGrade(reply: string): z.output<typeof gradeSchema> {
  return readJson(reply, gradeSchema);
}

/** Models wrap JSON in fences and prose, whatever they are told. */
function readJson<Value>(reply: string, schema: z.ZodType<Value>): Value {
  const body = /^```(?:json)?\s*\n(\{.*?)\n```/ims.exec(reply)?.[1] ?? reply;
  let value: unknown;
  try {
    value = JSON.parse(body.slice(body.indexOf("{"), body.lastIndexOf("}") + 1));
  } catch (error) {
    throw new ReplyError(`it is not a JSON object: ${messageOf(error)}`);
  }
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  throw new ReplyError(`${issue?.path.join(".")}: ${issue?.message}`);
}

/** A model's pointer, narrowed to lines that the change has. If it has none of them, the file. */
function locate(pointer: z.output<typeof pointerSchema>, input: Input): CodeLocation | undefined {
  const file = input.files.find(({ path }) => path === pointer.path);
  if (!file) return undefined;
  const side = pointer.side === "old" || file.status === "deleted" ? "old" : "new";
  const first = pointer.start ?? 0;
  const last = pointer.end ?? first;
  const numbers = linesOf(file)
    .flatMap((line) => line[side] ?? [])
    .filter((number) => number >= first && number <= last);
  const [start] = numbers;
  if (start === undefined) return { path: file.path };
  return { path: file.path, lines: { side, start, end: numbers.at(-1) ?? start } };
}

function shuffled<Item>(items: Item[]): Item[] {
  const result: Item[] = [];
  for (const item of items) result.splice(randomInt(result.length + 1), 0, item);
  return result;
}
