import type { Flags } from "@pugi/host/contract/flags";
import type { Args } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/toolkit/errors";

const SEAT_FLAGS = {
  model: {
    description: "Move a seat to another model; may be repeated",
    value: "SEAT=PROVIDER:ID",
    multiple: true,
  },
  reviewers: { description: "The seats to ask, separated by commas", value: "SEATS" },
  triple: { description: "The lighter gate: every seat but the lens" },
} as const satisfies Flags;

export const GATE_FLAGS = {
  base: { description: "Compare with the merge base of this ref", value: "REF" },
  commit: { description: "Review one commit against its first parent", value: "REV" },
  staged: { description: "Review what is staged" },
  intent: { description: "Tell the reviewers what the change is meant to do", value: "TEXT" },
  ...SEAT_FLAGS,
  offline: { description: "Run only the local checks, and send your code nowhere" },
  "dry-run": { description: "Show what would be sent where, and send nothing" },
  fresh: { description: "Review every file again; open findings stay open" },
  "max-cost": { description: "The most that a run may cost (default: 10)", value: "USD" },
  "fail-on": {
    description: "The mildest verdict that exits 1 (default: block); never only advises",
    value: "VERDICT",
    choices: ["block", "warn", "never"],
  },
  "allow-empty": { description: "In CI, let an empty change pass" },
  comment: { description: "Post on the pull request, and keep the findings there between runs" },
  job: { description: "Tell this run's comments from those of another gate", value: "NAME" },
  "break-glass": { description: "Lift a BLOCK or INCOMPLETE, and record that in the journal" },
  "confirm-regressed-override": { description: "With --break-glass, lift a REGRESSED block" },
  reason: { description: "Why you override, for the journal", value: "TEXT" },
} as const satisfies Flags;

export const DISMISS_FLAGS = {
  reason: { description: "Why the finding does not apply, for the journal", value: "TEXT" },
  undo: { description: "Take a dismissal back" },
  "confirm-regressed-override": { description: "Dismiss a REGRESSED finding" },
} as const satisfies Flags;

export const INIT_FLAGS = {
  yes: { description: "Write the proposal without asking" },
  ci: { description: "Write a GitHub or GitLab workflow for your seats instead" },
  source: { description: "Where that workflow gets the gate", value: "REPOSITORY@REF" },
} as const satisfies Flags;

export const REPORT_FORMATS = ["markdown", "sarif", "codequality"];

export const DOCTOR_FLAGS = {
  ...SEAT_FLAGS,
  live: { description: "Send one tiny request to each model" },
} as const satisfies Flags;

export const BACKTEST_FLAGS = {
  count: { description: "How many bugs to find, and ordinary commits (default: 20)", value: "N" },
  cases: { description: "Take the cases from this file", value: "FILE" },
  ...SEAT_FLAGS,
  judge: { description: "The model that matches findings with fixes", value: "PROVIDER:ID" },
  parallel: { description: "How many cases to review at once (default: 4)", value: "N" },
  "max-cost": { description: "Start no more cases once this much is spent", value: "USD" },
  "dry-run": { description: "Show the cases and the estimated cost, and send nothing" },
  fresh: { description: "Ask again for finished cases too" },
  yes: { description: "Spend without asking" },
} as const satisfies Flags;

export type BacktestArgs = Args<typeof BACKTEST_FLAGS>;
export type GateArgs = Args<typeof GATE_FLAGS>;
export type DoctorArgs = Args<typeof DOCTOR_FLAGS>;
export type SeatArgs = Args<typeof SEAT_FLAGS>;

export function parseMaxCost(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const usd = /^\$?(\d+\.?\d*|\.\d+)$/.exec(value.trim())?.[1];
  if (usd !== undefined) return Number(usd);
  throw new UsageError(
    `--max-cost ${value} is not a sum in dollars.`,
    "For example: --max-cost 2.50.",
  );
}
