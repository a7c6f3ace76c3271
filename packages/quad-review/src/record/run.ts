import * as z from "zod";
import { answerSchema } from "./answer.ts";
import { pastChangeSchema } from "./past-change.ts";
import { ROLES, SEAT_NAMES } from "./seats.ts";

export const VERDICTS = ["PASS", "WARN", "BLOCK", "INCOMPLETE"] as const;

const strings = z.array(z.string());

const memberSchema = z.object({
  model: z.string(),
  /** Why it could not be asked at all. */
  problem: z.string().optional(),
  /** One for each part. */
  answers: z.array(answerSchema),
});

const seatSchema = z.object({
  seat: z.enum(SEAT_NAMES),
  role: z.enum(ROLES),
  /** The files of each part, in the order of each member's answers. */
  parts: z.array(strings),
  members: z.array(memberSchema),
});

const rowSchema = z.object({ sign: z.enum(["+", "-", " "]), line: z.int(), text: z.string() });

export const pastCommitSchema = pastChangeSchema
  .omit({ comments: true })
  .extend({ titledAsFix: z.boolean() });

export const hitSchema = pastCommitSchema.extend({
  strength: z.enum(["strong", "hint"]),
  file: z.string(),
  line: z.int(),
  theirs: strings,
  ours: strings,
  declaredRevert: z.boolean(),
  droppedTests: z.array(z.object({ file: z.string(), name: z.string() })),
  link: z.string().optional(),
});

const sideSchema = z.object({ commit: z.string().optional(), name: z.string() });

/** Everything that a verdict follows from, with secrets redacted. */
export const runSchema = z.object({
  id: z.string(),
  time: z.string(),
  base: sideSchema,
  head: sideSchema,
  offline: z.boolean(),
  ci: z.boolean(),
  allowEmpty: z.boolean(),
  failOnWarn: z.boolean(),
  /** Whether every verdict exits 0. */
  advisory: z.boolean().optional(),
  maxCostUsd: z.number().optional(),
  changedFiles: z.int(),
  skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
  seats: z.array(seatSchema),
  /** The files that the findings are about. */
  code: z.array(
    z.object({ path: z.string(), summary: z.string(), hunks: z.array(z.array(rowSchema)) }),
  ),
  newSecrets: z.array(
    z.object({
      file: z.string(),
      line: z.int(),
      kind: z.string(),
      fingerprint: z.string().default(""),
      commit: z.string().optional(),
    }),
  ),
  history: z.object({
    hits: z.array(hitSchema),
    shallow: z.boolean(),
    deadlineReached: z.boolean(),
    /** Why the search failed. */
    error: z.string().optional(),
  }),
  /** What the lens was shown. */
  pastChanges: z.array(pastChangeSchema),
  notes: strings,
});

export type Run = z.output<typeof runSchema>;
export type SeatRecord = z.output<typeof seatSchema>;
export type Member = z.output<typeof memberSchema>;
export type LinkedHit = z.output<typeof hitSchema>;
export type Verdict = (typeof VERDICTS)[number];
