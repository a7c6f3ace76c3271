// Generated copy of packages/helpers/src/findings/format.ts. Edit that file and run `pnpm sync`.
// What the gate tells other plugins about its findings, and what they can tell it back.

import * as z from "zod";

/** Worst first. */
export const SEVERITIES = ["REGRESSED", "P0", "P1", "P2", "P3"] as const;

export type Severity = (typeof SEVERITIES)[number];

/** Replaces whole lines of the new side. */
export const suggestionSchema = z.object({
  startLine: z.int(),
  endLine: z.int(),
  code: z.string(),
});

export const dismissalSchema = z.object({
  /** The finding's id, and its severity and `codeDigest` when it was dismissed. */
  finding: z.string(),
  severity: z.enum(SEVERITIES),
  codeDigest: z.string(),
  who: z.string(),
  reason: z.string(),
  /** Where it was asked for, if that has an address. */
  link: z.string().optional(),
});

const summarySchema = z.object({
  id: z.string(),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  file: z.string().optional(),
  /** On the new side. For removed code, the line that follows it. */
  line: z.int().optional(),
});

export const sharedFindingSchema = summarySchema.extend({
  state: z.enum(["new", "open", "dismissed"]),
  detail: z.string().optional(),
  fix: z.string().optional(),
  suggestion: suggestionSchema.optional(),
  /** Who stands behind it, in words: `claude, gemini; 2 of 6 models`. */
  backing: z.string(),
  remarks: z.array(z.string()),
  /** The rows of the diff around it, redacted. With these a reader can follow it through edits. */
  code: z.array(z.object({ sign: z.enum(["+", "-", " "]), line: z.int(), text: z.string() })),
  /** Its own row among them. Absent when it is on no line of the diff. */
  row: z.int().optional(),
  /** Stands for its own code. */
  codeDigest: z.string(),
  dismissal: dismissalSchema.optional(),
});

export const fixedFindingSchema = summarySchema.extend({ why: z.string() });

export type Suggestion = z.output<typeof suggestionSchema>;
export type Dismissal = z.output<typeof dismissalSchema>;
export type SharedFinding = z.output<typeof sharedFindingSchema>;
export type FixedFinding = z.output<typeof fixedFindingSchema>;

export function isWorse(one: Severity, other: Severity): boolean {
  return SEVERITIES.indexOf(one) < SEVERITIES.indexOf(other);
}

/** A dismissal lapses when the finding's code changes, and does not cover a higher severity. */
export function findDismissal(
  finding: Pick<SharedFinding, "id" | "severity" | "codeDigest">,
  dismissals: Dismissal[],
): Dismissal | undefined {
  return dismissals.findLast(
    (dismissal) =>
      dismissal.finding === finding.id &&
      dismissal.codeDigest === finding.codeDigest &&
      !isWorse(finding.severity, dismissal.severity),
  );
}
