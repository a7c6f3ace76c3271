import * as z from "zod";
import { dismissalSchema } from "../helpers/findings/format.ts";
import { type Answer, answerSchema } from "./answer.ts";
import { checkSchema, rowSchema } from "./finding.ts";
import { fixSchema, knownFindingSchema, readingSchema } from "./memory.ts";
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
  /** How many files it was not asked about, having read them in an earlier run. */
  carriedFiles: z.int().default(0),
});

const earlierFindingSchema = knownFindingSchema.extend({
  /** Its own code is not as it was. Its place is then still the old one. */
  codeChanged: z.boolean(),
  /** Its file is no longer in the change. */
  leftChange: z.boolean(),
});

const crossCheckSchema = z.object({
  model: z.string(),
  answer: answerSchema,
  checks: z.array(checkSchema.extend({ finding: z.string() })),
});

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

const newSecretSchema = z.object({
  /** Absent for a secret in a commit message. */
  file: z.string().optional(),
  /** Absent for that too, and for one in the file's name. */
  line: z.int().optional(),
  kind: z.string(),
  fingerprint: z.string().default(""),
  /** Set when only a commit holds it, and the reviewed files do not. */
  commit: z.string().optional(),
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
  newSecrets: z.array(newSecretSchema),
  history: z.object({
    hits: z.array(hitSchema),
    shallow: z.boolean(),
    deadlineReached: z.boolean(),
    /** Why the search failed. */
    error: z.string().optional(),
  }),
  /** What the lens was shown. */
  pastChanges: z.array(pastChangeSchema),
  /** What earlier runs found, and the new code that reviewers named as fixes. */
  earlier: z.array(earlierFindingSchema).default([]),
  fixes: z.array(fixSchema.and(z.object({ finding: z.string() }))).default([]),
  dismissals: z.array(dismissalSchema).default([]),
  crossChecks: z.array(crossCheckSchema).default([]),
  /** For the next run's memory. */
  readings: z.array(readingSchema).default([]),
  oldRows: strings.default([]),
  /** Besides those that follow from the rest of the record. */
  gaps: strings.default([]),
  notes: strings,
});

export function answersOf({ seats, crossChecks }: Run): Answer[] {
  const reviews = seats.flatMap(({ members }) => members.flatMap((member) => member.answers));
  return [...reviews, ...crossChecks.map(({ answer }) => answer)];
}

export type Run = z.output<typeof runSchema>;
export type SeatRecord = z.output<typeof seatSchema>;
export type EarlierFinding = z.output<typeof earlierFindingSchema>;
export type CrossCheck = z.output<typeof crossCheckSchema>;
export type NewSecret = z.output<typeof newSecretSchema>;
export type Member = z.output<typeof memberSchema>;
export type LinkedHit = z.output<typeof hitSchema>;
export type Verdict = (typeof VERDICTS)[number];
