// What the page can ask of the tutor.

import * as z from "zod";
import { locationSchema } from "../change/input.ts";
import { languageSchema, levelSchema } from "../store/preferences.ts";
import { idSchema, textSchema } from "../store/records.ts";

const nonEmptyText = textSchema.trim().min(1);

export const requestSchema = z.object({
  inputId: idSchema,
  choice: z.object({ harness: z.string(), model: z.string(), effort: z.string().optional() }),
  reader: z.object({ level: levelSchema, language: languageSchema }),
  place: locationSchema.optional(),
});

export const questionSchema = requestSchema.extend({
  question: nonEmptyText,
  /** Set for a follow-up. */
  threadId: idSchema.optional(),
  finding: textSchema.optional(),
});

export const attemptSchema = z.object({
  /** The input that the page is showing, which for a returning question is not the question's. */
  inputId: idSchema,
  questionId: idSchema,
  answer: nonEmptyText,
});

export type TutorRequest = z.output<typeof requestSchema>;
export type QuestionRequest = z.output<typeof questionSchema>;
export type Attempt = z.output<typeof attemptSchema>;
export type Reader = TutorRequest["reader"];
