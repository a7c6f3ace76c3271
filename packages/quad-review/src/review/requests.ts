import type { Setup } from "../change/setup.ts";
import type { ReviewedTree } from "../change/tree.ts";
import type { Briefing } from "../context/briefing.ts";
import type { Context } from "../context/context.ts";
import type { ModelName } from "../models/model.ts";
import type { EarlierFinding } from "../record/run.ts";
import type { Role } from "../record/seats.ts";
import type { Question } from "./ask.ts";
import { fitParts } from "./prompt/fit.ts";
import { LENS_INSTRUCTIONS, REVIEWER_INSTRUCTIONS } from "./prompt/instructions.ts";
import { historySections } from "./prompt/lens-prompt.ts";
import { describeOpenFindings, OPEN_FINDINGS_INSTRUCTIONS } from "./prompt/open-findings.ts";
import { type Part, splitIntoParts } from "./prompt/parts.ts";
import type { Prompt } from "./prompt/prompt.ts";
import { buildPrompt } from "./prompt/review-prompt.ts";
import type { Seat } from "./seats.ts";

/** What each of a seat's models is asked: one prompt for each part. */
export interface RequestPlan {
  parts: Part[];
  prompts: Prompt[];
  tools?: Question["tools"];
  /** How many files of the change are left out, as the seat has read them. */
  carriedFiles: number;
}

/** What follows from the runs before this one. */
interface Progress {
  carried: Set<string>;
  openFindings: EarlierFinding[];
}

export interface Material extends Briefing {
  setup: Setup;
  tree: ReviewedTree;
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
  material: Material,
  { carried, openFindings }: Progress = { carried: new Set(), openFindings: [] },
): Promise<RequestPlan> {
  const { setup, change, tree, context, contextTokens } = material;
  const { options } = setup;
  const code = change.code.filter(({ path }) => !carried.has(path));
  const carriedFiles = carried.size;
  async function smallestContext(): Promise<number | undefined> {
    const known = (await Promise.all(seat.models.map(contextTokens))).flatMap((size) => size ?? []);
    return known.length > 0 ? Math.min(...known) : undefined;
  }
  async function plan(build: (part: Part) => Prompt): Promise<RequestPlan> {
    const fitted = await fitParts(code, options, smallestContext, build);
    return { ...fitted, tools: tree.tools, carriedFiles };
  }
  const open = { "OPEN FINDINGS": describeOpenFindings(openFindings) };
  const instructions =
    INSTRUCTIONS[seat.role] + (openFindings.length > 0 ? `\n\n${OPEN_FINDINGS_INSTRUCTIONS}` : "");
  if (!seat.context.includes("history")) {
    return plan((part) => buildPrompt(instructions, part, material, open));
  }

  const [history, pastReviews] = await Promise.all([context.history, context.pastReviews]);
  // With no history the seat has nothing to go on, and its silence must not pass for a review.
  if (history.error !== undefined) {
    return { parts: splitIntoParts(code, options), prompts: [], carriedFiles };
  }
  return plan((part) => {
    const sections = historySections(part, { ...pastReviews, history, options });
    return buildPrompt(instructions, part, material, { ...sections, ...open });
  });
}

export function toQuestions(seat: Seat, { prompts, tools }: RequestPlan): Question[] {
  return prompts.map((prompt) => ({ asker: seat.name, prompt, tools, agentName: seat.agentName }));
}
