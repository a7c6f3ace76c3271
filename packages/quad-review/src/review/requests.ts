import type { Change } from "../change/change.ts";
import type { Setup } from "../change/setup.ts";
import type { Context } from "../context/context.ts";
import type { Role } from "../record/seats.ts";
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
}

const INSTRUCTIONS: Record<Role, string> = {
  general: REVIEWER_INSTRUCTIONS,
  regression: LENS_INSTRUCTIONS,
};

/** Sends nothing, so a run and `--dry-run` both use it. */
export async function planRequests(
  seat: Pick<Seat, "role" | "context">,
  { setup: { options }, change, context }: Material,
): Promise<RequestPlan> {
  const parts = splitIntoParts(change.code, options);
  const instructions = INSTRUCTIONS[seat.role];
  if (!seat.context.includes("history")) {
    return { parts, prompts: parts.map((part) => buildPrompt(instructions, part, change)) };
  }

  const [history, pastReviews] = await Promise.all([context.history, context.pastReviews]);
  // With no history the seat has nothing to go on, and its silence must not pass for a review.
  if (history.error !== undefined) return { parts, prompts: [] };
  const prompts = parts.map((part) => {
    const sections = historySections(part, { ...pastReviews, history, options });
    return buildPrompt(instructions, part, change, sections);
  });
  return { parts, prompts };
}
