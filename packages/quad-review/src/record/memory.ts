import * as z from "zod";
import { type Dismissal, dismissalSchema } from "../helpers/findings/format.ts";
import { lookupSchema } from "./answer.ts";
import { findingSchema } from "./finding.ts";
import { SEAT_NAMES } from "./seats.ts";

/** What a reviewer named as the fix of a finding whose own code is unchanged. */
export const fixSchema = z.union([
  z.object({ file: z.string(), line: z.int(), rowDigest: z.string() }),
  // The digests of changed rows that have left the change.
  z.object({ goneRows: z.array(z.string()) }),
]);

/** A fixed finding is remembered too, so that taking the fix back brings it back. */
export const knownFindingSchema = findingSchema.extend({
  fixed: z
    .object({
      why: z.string(),
      by: fixSchema.optional(),
      /** Its code was merged, and so left the change without being fixed. */
      isOnBase: z.boolean().optional(),
    })
    .optional(),
});

/** Files that one seat read in one request. */
export const readingSchema = z.object({
  seat: z.enum(SEAT_NAMES),
  /** A digest stands for the file's patch, and for the models, rules and history it was read with. */
  files: z.array(z.object({ path: z.string(), digest: z.string() })),
  lookups: z.array(lookupSchema),
});

/** What one run hands to the next run on the same branch or pull request. */
export const memorySchema = z.object({
  version: z.literal(1),
  findings: z.array(knownFindingSchema),
  dismissals: z.array(dismissalSchema),
  readings: z.array(readingSchema),
  /** Digests of the changed rows when the newest P1 or worse was found. No such row can be its fix. */
  oldRows: z.array(z.string()),
});

export type Memory = z.output<typeof memorySchema>;
export type KnownFinding = z.output<typeof knownFindingSchema>;
export type Reading = z.output<typeof readingSchema>;
export type Fix = z.output<typeof fixSchema>;

/** What a run takes over from those before it. */
export interface Earlier {
  memory: Memory;
  /** What other comparisons on this branch found, such as `--staged` or another base. */
  elsewhere?: KnownFinding[];
  dismissals: Dismissal[];
  /** What went wrong in reading these. A gap keeps the run from passing. */
  gaps: string[];
  notes: string[];
}

export const NO_MEMORY: Memory = {
  version: 1,
  findings: [],
  dismissals: [],
  readings: [],
  oldRows: [],
};

export function pathsIn(readings: Reading[]): Set<string> {
  return new Set(readings.flatMap(({ files }) => files.map(({ path }) => path)));
}
