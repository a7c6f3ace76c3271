// A run is stored as a log of these events, one JSON line each, and is only ever appended to.

import type { Format } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { plannedFileSchema } from "../helpers/plans/active-plan.ts";

export const SLOTS = ["A", "B"] as const;
const AUTHORS = [...SLOTS, "M"] as const;

const slotSchema = z.enum(SLOTS);

export const plannerChoiceSchema = z.object({
  runner: z.string(),
  model: z.string(),
  effort: z.string().optional(),
});

const usageSchema = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  costUsd: z.number().optional(),
});

/** What was true of a plan's paths when it was written. */
const planCheckSchema = z.object({
  files: z.array(plannedFileSchema),
  warnings: z.array(z.string()),
});

const startedSchema = z.object({
  type: z.literal("started"),
  time: z.number(),
  task: z.string(),
  tools: z.array(z.enum(["read", "shell"])),
  planners: z
    .array(plannerChoiceSchema.extend({ slot: slotSchema, extraTools: z.array(z.string()) }))
    .min(1),
});

const authorSchema = z.enum(AUTHORS);

const planRefSchema = z.object({ author: authorSchema, version: z.number() });

const commentReplySchema = z.object({ id: z.string(), text: z.string() });

/** A later event with the same id replaces the comment, and one with no text deletes it. */
const commentSchema = z.object({
  type: z.literal("comment"),
  time: z.number(),
  id: z.string(),
  on: planRefSchema,
  /** Lines of the plan's Markdown, from 1. Absent for a comment on the whole plan. */
  lines: z.object({ start: z.number(), end: z.number() }).optional(),
  /** Its lines are an open question. */
  isAnswer: z.boolean().optional(),
  text: z.string(),
});

const planSchema = z.object({
  type: z.literal("plan"),
  time: z.number(),
  author: authorSchema,
  markdown: z.string(),
  check: planCheckSchema,
  /** The version that this one revises, and what it says to the comments. */
  basis: planRefSchema.optional(),
  replies: z.array(commentReplySchema).optional(),
  editedByUser: z.boolean().optional(),
  /** Absent for the user's edit, and for M, whose work the host accounts for. */
  work: z
    .object({
      model: z.string(),
      usage: usageSchema,
      seconds: z.number(),
      steps: z.array(z.string()),
    })
    .optional(),
});

const answerSchema = z.object({
  type: z.literal("answer"),
  time: z.number(),
  slot: slotSchema,
  question: z.string(),
  answer: z.string(),
  usage: usageSchema,
});

const endingSchema = z.enum(["implemented", "exported", "stopped"]);

const runEventSchema = z.discriminatedUnion("type", [
  startedSchema,
  planSchema,
  answerSchema,
  commentSchema,
  z.object({
    type: z.literal("sent"),
    time: z.number(),
    to: authorSchema,
    ids: z.array(z.string()),
  }),
  z.object({ type: z.literal("failed"), time: z.number(), slot: slotSchema, reason: z.string() }),
  z.object({ type: z.literal("ended"), time: z.number(), how: endingSchema }),
  z.object({ type: z.literal("resumed"), time: z.number() }),
]);

export type Slot = z.output<typeof slotSchema>;
export type Author = (typeof AUTHORS)[number];
export type PlannerChoice = z.output<typeof plannerChoiceSchema>;
export type PlanCheck = z.output<typeof planCheckSchema>;
export type StartedEvent = z.output<typeof startedSchema>;
export type PlannerConfig = StartedEvent["planners"][number];
export type PlanEvent = z.output<typeof planSchema>;
export type PlannerAnswer = z.output<typeof answerSchema>;
export type PlanRef = z.output<typeof planRefSchema>;
export type CommentEvent = z.output<typeof commentSchema>;
export type CommentReply = z.output<typeof commentReplySchema>;
export type Ending = z.output<typeof endingSchema>;
export type RunEvent = z.output<typeof runEventSchema>;

/** Version 2 added comments and revisions. Each line of version 1 is valid as it stands. */
export const EVENT_FORMAT: Format<RunEvent> = { version: 2, schema: runEventSchema };
