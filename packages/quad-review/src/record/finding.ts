import * as z from "zod";
import { SEVERITIES, type Severity, suggestionSchema } from "../helpers/findings/format.ts";
import { SEAT_NAMES } from "./seats.ts";

export { SEVERITIES, type Severity };

/** A finding as a model wrote it, before it is checked against the change. */
export interface RawFinding {
  severity: Severity;
  file?: string;
  line?: number;
  title: string;
  detail?: string;
  quote?: string;
  fix?: string;
  cites?: string;
  /** The earlier finding that this one repeats. */
  id?: string;
  /** What should stand in place of the quoted lines. */
  suggestion?: string;
}

/** A P1 or worse, which can block. */
export function isSerious({ severity }: { severity: Severity }): boolean {
  return severity !== "P2" && severity !== "P3";
}

const text = z.string().optional();

export const rowSchema = z.object({
  sign: z.enum(["+", "-", " "]),
  line: z.int(),
  text: z.string(),
});

/** One model's report of a problem. */
const reportSchema = z.object({
  seat: z.enum(SEAT_NAMES),
  model: z.string(),
  /** The model that answered, as its provider names it. */
  answeredBy: text,
  severity: z.enum(SEVERITIES),
  title: z.string(),
  detail: text,
});

/** Where a finding's own code is. That is the lines which it quotes or names. */
const spanSchema = z.object({
  /** The first of them, as an index into the finding's `code` and into all rows of its file. */
  row: z.int(),
  rowInFile: z.int(),
  length: z.int(),
  /** How often its first line occurs among the file's rows. */
  copies: z.int(),
  /** Digests of the changed rows that it may rest on. Taking one back counts as changing its code. */
  causes: z.array(z.string()).default([]),
});

/** One model's second opinion on a finding. */
export const checkSchema = z.object({
  model: z.string(),
  /** `failed` is a model that could not be asked or did not answer. */
  verdict: z.enum(["confirmed", "refuted", "unsure", "failed"]),
  file: text,
  quote: text,
  why: text,
  /** The quote is code, and is in that file of the reviewed tree. */
  quoteFound: z.boolean(),
  /** Too few other models are seated, so this one was asked before. */
  askedAgain: z.boolean(),
});

/** One problem, with everyone who reported it. A new secret has no reports. */
export const findingSchema = z.object({
  id: z.string(),
  severity: z.enum(SEVERITIES),
  file: text,
  line: z.int().optional(),
  title: z.string(),
  detail: text,
  quote: text,
  fix: text,
  cites: text,
  suggestion: suggestionSchema.optional(),
  /** Its own rows of the diff and those around them. Both are absent outside the changed hunks. */
  code: z.array(rowSchema),
  span: spanSchema.optional(),
  /** Stands for its own code, which without a span is the whole patch of its file. */
  codeDigest: z.string(),
  /** What the checks found, such as a quote that is not in the change. */
  remarks: z.array(z.string()),
  reports: z.array(reportSchema),
  checks: z.array(checkSchema).optional(),
});

export type FindingRecord = z.output<typeof findingSchema>;
export type FindingReport = z.output<typeof reportSchema>;
export type Check = z.output<typeof checkSchema>;
