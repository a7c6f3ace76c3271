import * as z from "zod";
import { SEVERITIES } from "../record/finding.ts";
import { VERDICTS } from "../record/run.ts";
import { SEAT_NAMES } from "../record/seats.ts";
import type { Case } from "./commits.ts";

const costSchema = z.object({ usd: z.number(), isPartial: z.boolean() });
const severity = z.enum(SEVERITIES);
const seat = z.enum(SEAT_NAMES);

/** How the gate did on one case. It is cached, which lets a backtest resume. */
export const caseResultSchema = z.object({
  verdict: z.enum(VERDICTS),
  findings: z.array(
    z.object({
      severity,
      file: z.string().optional(),
      line: z.int().optional(),
      title: z.string(),
      detail: z.string().optional(),
      reports: z.array(z.object({ seat, severity })),
      matchesFix: z.boolean(),
      /** The cross-check took its vote away. */
      refuted: z.boolean(),
    }),
  ),
  /** The judge's reason for its matches. */
  why: z.string().optional(),
  /** What the replies cost and took when they were first asked for, even if they are cached now. */
  seats: z.array(z.object({ seat, cost: costSchema, seconds: z.number(), lookups: z.int() })),
  cost: costSchema,
  seconds: z.number(),
  matchingCost: costSchema,
});

export type CaseResult = z.output<typeof caseResultSchema>;

/** A case without a result counts in no figure, and `problem` says why. */
export type Attempt = Case & ({ result: CaseResult } | { problem: string });
