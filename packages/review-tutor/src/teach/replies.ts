// Tours, quizzes and grades, out of a model's reply. One flawed item costs only that item.

import { randomUUID } from "node:crypto";
import { UserError } from "@pugi/toolkit/errors";
import { findJson } from "@pugi/toolkit/text/find-json";
import * as z from "zod";
import { parseLocation } from "../change/citations.ts";
import type { FileNames } from "../change/file-names.ts";
import { fileAt } from "../change/files.ts";
import type { CodeLocation, Input } from "../change/input.ts";
import { sideIn } from "../change/location.ts";
import type { Question, Step } from "../store/records.ts";
import { arrangeChoices } from "./choices.ts";

/** The change, and the names of the files that a reply may point at. */
export interface Subject {
  input: Input;
  names: FileNames;
}

const MOST = { steps: 40, questions: 20, choices: 9 };

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const list = z.array(scalar).transform((items) => items.map((item) => `- ${item}`).join("\n"));
const text = z.union([scalar, list]).pipe(z.string().trim().min(1));
const optionalText = text.optional().catch(undefined);

const pointerSchema = z.object({
  path: optionalText,
  file: optionalText,
  side: optionalText,
  start: optionalText,
  end: optionalText,
  line: optionalText,
  lines: optionalText,
});

const stepSchema = pointerSchema.extend({ title: text, why: text, check: text.catch("") });

const choiceSchema = z.union([text, z.object({ text }).transform((choice) => choice.text)]);
const choicesSchema = z
  .union([z.array(choiceSchema), z.record(z.string(), text).transform((all) => Object.values(all))])
  .nullish();
const questionSchema = pointerSchema.extend({
  prompt: optionalText,
  question: optionalText,
  choices: choicesSchema,
  options: choicesSchema,
  answer: text,
  explanation: text.catch(""),
});

const VERDICTS: [RegExp, "right" | "partly" | "wrong"][] = [
  [/^(part|mostly)/i, "partly"],
  [/^(right|correct)\b/i, "right"],
  [/^(wrong|incorrect)\b/i, "wrong"],
];
const gradeSchema = z.object({
  verdict: text
    .transform((word) => VERDICTS.find(([pattern]) => pattern.test(word))?.[1])
    .pipe(z.enum(["right", "partly", "wrong"])),
  feedback: text,
});

export class ReplyError extends UserError {
  /** What to tell the model. It would mean nothing to the reader, who never sees the JSON. */
  readonly problem: string;

  constructor(wanted: string, problem: z.ZodError | string) {
    super(`The model's reply held no usable ${wanted}.`, "Try again, or choose another model.");
    this.problem = typeof problem === "string" ? problem : z.prettifyError(problem);
  }
}

export function readTour(reply: string, subject: Subject): { summary: string; steps: Step[] } {
  const schema = z.object({ summary: text.catch(""), steps: z.array(z.unknown()) });
  const { summary, steps: written } = readJson(reply, "tour", schema, "steps");
  const steps = validItems(written, "tour", stepSchema).map(({ title, why, check, ...pointer }) => {
    return { title, place: locate(pointer, subject), why, check };
  });
  if (!steps.some(({ place }) => place)) {
    throw new ReplyError("tour", `no step's "path" is a file of the change`);
  }
  return { summary, steps: steps.slice(0, MOST.steps) };
}

export function readQuiz(reply: string, subject: Subject): Question[] {
  const schema = z.object({ questions: z.array(z.unknown()) });
  const { questions } = readJson(reply, "quiz", schema, "questions");
  const usable = questionSchema.transform((written, context): Question => {
    const { question, prompt = question, options, explanation } = written;
    const choices = written.choices ?? options ?? [];
    const isOpen = choices.length < 2;
    const arranged = isOpen
      ? { choices: [], answer: written.answer }
      : arrangeChoices(choices, written.answer);
    if (prompt && arranged && choices.length <= MOST.choices) {
      return {
        id: randomUUID(),
        prompt,
        place: locate(written, subject),
        ...arranged,
        explanation,
      };
    }
    context.addIssue(
      `a question needs a "prompt", and an "answer" that is the exact text of one of the choices`,
    );
    return z.NEVER;
  });
  return validItems(questions, "quiz", usable).slice(0, MOST.questions);
}

export function readGrade(reply: string): z.output<typeof gradeSchema> {
  return readJson(reply, "grade", gradeSchema);
}

/** The last JSON that fits, since a model may quote code or correct itself. A bare list is `listKey`. */
function readJson<Value>(
  reply: string,
  wanted: string,
  schema: z.ZodType<Value>,
  listKey = "",
): Value {
  const found = findJson(reply).filter(({ isWhole }) => isWhole);
  const objects = found.map(({ value }) => value).filter((value) => !Array.isArray(value));
  const lists = found
    .filter(({ value }) => Array.isArray(value))
    .map(({ value }) => ({ [listKey]: value }));
  const results = [...lists, ...objects].map((value) => schema.safeParse(value));
  const fitting = results.findLast(({ success }) => success);
  if (fitting?.success) return fitting.data;
  throw new ReplyError(wanted, results.at(-1)?.error ?? "it has no whole JSON object");
}

function validItems<Item>(items: unknown[], wanted: string, schema: z.ZodType<Item>): Item[] {
  const results = items.map((item) => schema.safeParse(item));
  const valid = results.flatMap((result) => (result.success ? [result.data] : []));
  if (valid.length > 0) return valid;
  throw new ReplyError(wanted, results[0]?.error ?? "its list is empty");
}

/** Lines come as numbers, as "L12" or "12-14", or after the path. */
function locate(
  pointer: z.output<typeof pointerSchema>,
  subject: Subject,
): CodeLocation | undefined {
  const { file, path = file, line, lines = line, start = lines, end } = pointer;
  const named = parseLocation(path?.replaceAll("`", "") ?? "", subject.names);
  const [first, ...rest] = (`${start} ${end}`.match(/[1-9]\d{0,8}/g) ?? []).map(Number);
  const range =
    first === undefined ? named?.lines : { start: first, end: Math.max(first, ...rest) };
  if (!named || !range) return named;
  const isOld = /^(old|left|removed|deleted|before)/i.test(pointer.side ?? named.lines?.side ?? "");
  const cited = isOld ? "old" : "new";
  const changed = fileAt(subject.input, named.path);
  const side = changed ? sideIn(changed, cited) : "new";
  return { path: named.path, lines: { ...range, side } };
}
