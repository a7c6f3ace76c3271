// Written by hand: types inferred from the schema would make every user install zod.

/** The plugin for Pugi and OpenCode, which call it with their plugin input and your options. */
export default function quadReview(input: object, options?: QuadReviewOptions): Promise<object>;

export type Seat = "ensemble" | "gemini" | "claude" | "lens";

export interface QuadReviewOptions {
  /** The slash command's name. Default: `quad-review`. */
  command?: string;
  /** The base of the change. Default: `origin/main`, else the default branch. */
  diffBaseRef?: string;
  /** The seats to ask. Default: all four. */
  reviewers?: Seat[];
  /** By seat, a `PROVIDER:ID` or a list of them. `host:PROVIDER/MODEL` is one of the host's. */
  models?: Partial<Record<Seat, string | string[]>>;
  /** Whether two other models check a block that rests on one model. Default: true. */
  crossCheck?: boolean;
  /** The deadline for one model on one part. Default: 300. */
  timeoutSeconds?: number;
  /** How many reads and searches one model may make for one part; 0 turns them off. Default: 20. */
  maxLookups?: number;
  /** The most that a run may cost, in dollars. Default: 10. */
  maxCostUsd?: number;
  /** By `PROVIDER:ID`: prices in dollars for a million tokens, and the size of the context. */
  modelInfo?: Record<string, { inputPrice?: number; outputPrice?: number; contextTokens?: number }>;
  /** The most code in one request. Default: 200000. */
  maxDiffBytes?: number;
  /** The most code in one run. Default: 4000000. */
  maxTotalBytes?: number;
  /** Globs of files to skip. */
  ignore?: string[];
  /** Whether reviewers get the team's rule files, such as `AGENTS.md`. */
  ruleFiles?: boolean;
  /** Globs for which the lighter gate recommends the full one. */
  sensitivePaths?: string[];
  /** How many past changes the lens reads. Default: 5. */
  historicalPrLimit?: number;
  /** How many files are looked up on GitHub. Default: 10. */
  changedFileLimit?: number;
  /** Which lines of past review comments the lens reads. A string matches in any letter case. */
  historicalKeywordRegex?: RegExp | string;
  /** Which changed lines are pointed out to the lens. A string matches in any letter case. */
  riskyPatternRegex?: RegExp | string;
  /** The agent that the lens runs as, on the host's models. Default: `code-reviewer`. */
  historicalSubagentType?: string;
  /** The deadline of the history search. Default: 20. */
  historyTimeoutSeconds?: number;
  /** Where runs are saved. Default: `.pugi/quad-review-log`. */
  logDir?: string;
  /** The file that lifts a block. Default: `.pugi/quad-review-override`. */
  overrideSentinel?: string;
  /** The journal of overrides. Default: `.pugi/quad-review-overrides.jsonl`. */
  overrideLogFile?: string;
}
