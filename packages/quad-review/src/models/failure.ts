import { COST_ADVICE, formatUsd } from "../record/cost.ts";

export const MAX_REPLY_LENGTH = 500_000;

/** The model answered, but not as it was asked to. It gets one more try. */
export class UnusableReply extends Error {
  override name = "UnusableReply";
}

/** A model could not be asked, or did not read what it was sent. */
export class ModelFailure extends Error {
  override name = "ModelFailure";
  /** What to change. Absent when trying again can help. */
  readonly advice?: string;

  constructor(message: string, advice?: string) {
    super(message);
    this.advice = advice;
  }
}

/** The conversation has outgrown the model's context, or its allowance of lookups. */
export class TooLong extends ModelFailure {
  override name = "TooLong";
}

export class OverBudget extends ModelFailure {
  override name = "OverBudget";

  constructor(maxCostUsd: number) {
    super(`the run reached its limit of ${formatUsd(maxCostUsd)}`, COST_ADVICE);
  }
}
