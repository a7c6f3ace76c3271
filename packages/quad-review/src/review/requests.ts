import type { Change } from "../change/change.ts";
import type { Setup } from "../change/setup.ts";
import type { Context } from "../context/context.ts";
import type { ModelName } from "../models/model.ts";
import type { Role } from "../record/seats.ts";
import type { Question } from "./ask.ts";
import { fitParts } from "./prompt/fit.ts";
import { LENS_INSTRUCTIONS, REVIEWER_INSTRUCTIONS } from "./prompt/instructions.ts";
import { historySections } from "./prompt/lens-prompt.ts";
import { type Part, splitIntoParts } from "./prompt/parts.ts";
import { buildPrompt, type Prompt } from "./prompt/prompt.ts";
import type { Seat } from "./seats.ts";

/** What each of a seat's models is asked: one prompt for each part. */
export interface RequestPlan {
  parts: Part[];
  prompts: Prompt[];
}

export interface Material {
  setup: Setup;
  change: Change;
  context: Context;
  /** A model's context, where that is known. */
  contextTokens: (model: ModelName) => Promise<number | undefined>;
}

const INSTRUCTIONS: Record<Role, string> = {
  general: REVIEWER_INSTRUCTIONS,
  regression: LENS_INSTRUCTIONS,
};

/** Sends nothing, so a run and `--dry-run` both use it. */
export async function planRequests(
  seat: Pick<Seat, "role" | "context" | "models">,
  { setup: { options }, change, context, contextTokens }: Material,
): Promise<RequestPlan> {
  async function smallestContext(): Promise<number | undefined> {
    const known = (await Promise.all(seat.models.map(contextTokens))).flatMap((size) => size ?? []);
    return known.length > 0 ? Math.min(...known) : undefined;
  }
  const plan = (build: (part: Part) => Prompt) =>
    fitParts(change.code, options, smallestContext, build);
  const instructions = INSTRUCTIONS[seat.role];
  if (!seat.context.includes("history")) {
    return plan((part) => buildPrompt(instructions, part, change));
  }

  const [history, pastReviews] = await Promise.all([context.history, context.pastReviews]);
  // With no history the seat has nothing to go on, and its silence must not pass for a review.
  if (history.error !== undefined) {
    return { parts: splitIntoParts(change.code, options), prompts: [] };
  }
  return plan((part) => {
    const sections = historySections(part, { ...pastReviews, history, options });
    return buildPrompt(instructions, part, change, sections);
  });
}

export function toQuestions(seat: Seat, { prompts }: RequestPlan): Question[] {
  return prompts.map((prompt) => ({ asker: seat.name, prompt, agentName: seat.agentName }));
}
