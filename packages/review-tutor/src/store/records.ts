import { type JsonLines, parseJsonLines } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { inputSchema, locationSchema } from "../change/input.ts";
import { LIMITS } from "../config/limits.ts";

export const idSchema = z.string().regex(/^[\w-]{1,64}$/);
export const textSchema = z.string().max(LIMITS.textLength);

const stepSchema = z.object({
  title: z.string(),
  /** Absent if the model named no file that exists. */
  place: locationSchema.optional(),
  why: z.string(),
  check: z.string(),
});

const questionSchema = z.object({
  id: idSchema,
  prompt: z.string(),
  place: locationSchema.optional(),
  /** Empty for a question that the reader answers in their own words. */
  choices: z.array(z.string()),
  answer: z.string(),
  explanation: z.string(),
});

export const noteSchema = z.object({
  id: idSchema,
  revision: idSchema,
  /** The revision that the writer had before it. */
  parent: idSchema.optional(),
  /** Empty to delete it. */
  text: textSchema,
  place: locationSchema.optional(),
  /** The code that it is about is not in its input, though it was in another version. */
  outdated: z.boolean().optional(),
  answerId: idSchema.optional(),
});

function entry<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), time: z.number(), inputId: idSchema, ...shape });
}

const entrySchema = z.discriminatedUnion("type", [
  entry("opened", {
    ...inputSchema.pick({ kind: true, title: true, lineage: true, base: true, head: true }).shape,
    branch: z.string().optional(),
    files: z.int(),
    added: z.int(),
    removed: z.int(),
  }),
  entry("asked", {
    id: idSchema,
    /** The id of the question that began this conversation. */
    threadId: idSchema,
    question: z.string(),
    /** A finding of the gate that the question is about, as text. */
    finding: z.string().optional(),
    place: locationSchema.optional(),
    model: z.string(),
  }),
  entry("answered", {
    id: idSchema,
    outcome: z.enum(["done", "stopped", "failed"]),
    text: z.string(),
    error: z.string().optional(),
  }),
  entry("tour", { summary: z.string(), steps: z.array(stepSchema) }),
  entry("quiz", { questions: z.array(questionSchema) }),
  entry("attempt", {
    questionId: idSchema,
    answer: z.string(),
    verdict: z.enum(["right", "partly", "wrong"]),
    feedback: z.string().optional(),
  }),
  entry("note", noteSchema.shape),
  entry("viewed", {
    path: z.string(),
    /** Of the file that was marked or, in the other field, of the file whose mark was cleared. */
    digest: z.string().optional(),
    cleared: z.string().optional(),
  }),
  /** How far the reader has come in the input's tour, counted from 1. */
  entry("step", { number: z.int() }),
  /** Why a tour, quiz or grade was not made. One with no error clears the last. */
  entry("failure", { jobId: z.string(), error: z.string().optional() }),
]);

/** Version 2 only added to version 1, so this schema reads both. */
const LOG_FORMAT = { version: 2, schema: entrySchema };
export const INPUT_FORMAT = { version: 1, schema: inputSchema };
export const PROJECT_FORMAT = { version: 1, schema: z.object({ root: z.string() }) };

/** One line of `log.jsonl`. */
export type LogEntry = z.output<typeof entrySchema>;
export type EntryOf<Type extends LogEntry["type"]> = Extract<LogEntry, { type: Type }>;
export type NewEntry = {
  [Type in LogEntry["type"]]: Omit<EntryOf<Type>, "time">;
}[LogEntry["type"]];
export type Step = z.output<typeof stepSchema>;
export type Question = z.output<typeof questionSchema>;

export function lineOf(logged: LogEntry): string {
  return JSON.stringify({ version: LOG_FORMAT.version, ...logged });
}

/** Damaged lines are the caller's to report. One of a newer format is an error. */
export function parseLog(path: string, text: string, firstLine?: number): JsonLines<LogEntry> {
  const parsed = parseJsonLines(path, LOG_FORMAT, text, firstLine);
  const newer = parsed.faults.find(({ kind }) => kind === "newer");
  if (newer) throw newer.error;
  return parsed;
}
