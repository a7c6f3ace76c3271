/** Worst first. */
export const SEVERITIES = ["REGRESSED", "P0", "P1", "P2", "P3"] as const;

export type Severity = (typeof SEVERITIES)[number];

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
  /** The id of an earlier finding that this one repeats. */
  id?: string;
  /** The exact code to put in place of `quote`. */
  suggestion?: string;
}
