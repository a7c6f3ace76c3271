import type { Host } from "@pugi/host/contract/host";
import { UserError } from "@pugi/toolkit/errors";
import type { Options } from "../config/options.ts";
import { costUsd } from "../models/catalog.ts";
import { type ModelName, resolveModel } from "../models/model.ts";
import { formatUsd, totalCost } from "../record/cost.ts";
import { type AskContext, cachedAnswer, type Question } from "./ask.ts";
import { estimateTokens } from "./prompt/prompt.ts";

/** A short list of findings, with some reasoning before it. */
const ASSUMED_OUTPUT_TOKENS = 1000;

/** Lookups and second tries are left out, since they cannot be foreseen. */
export function estimateCostUsd(
  model: ModelName,
  questions: Question[],
  { modelInfo }: Pick<Options, "modelInfo">,
): number | undefined {
  const costs = questions.map(({ prompt }) => {
    const tokens = { inputTokens: estimateTokens(prompt), outputTokens: ASSUMED_OUTPUT_TOKENS };
    return costUsd(model, tokens, modelInfo);
  });
  const { usd, isPartial } = totalCost(costs);
  return isPartial ? undefined : usd;
}

/** Throws if the questions that have no cached answer would cost more than is allowed. */
export async function refuseIfTooDear(
  batches: { models: ModelName[]; questions: Question[] }[],
  context: AskContext,
  host: Host,
): Promise<void> {
  const { options } = context.pool;
  const requests = batches.flatMap(({ models, questions }) => {
    const reachable = models.map((name) => resolveModel(name, host));
    return reachable.flatMap((model) => {
      if ("problem" in model) return [];
      return questions.map((question) => {
        return { model, question, usd: estimateCostUsd(model, [question], options) ?? 0 };
      });
    });
  });
  if (totalCost(requests.map(({ usd }) => usd)).usd <= options.maxCostUsd) return;

  const unpaid = [];
  for (const { model, question, usd } of requests) {
    if (!(await cachedAnswer(model, question, context))) unpaid.push(usd);
  }
  const estimate = totalCost(unpaid).usd;
  if (estimate <= options.maxCostUsd) return;
  throw new UserError(
    `This review would cost about ${formatUsd(estimate)}, past the limit of ${formatUsd(options.maxCostUsd)}; no model was asked.`,
    "Raise --max-cost or `maxCostUsd`, or review it in smaller steps. --dry-run shows each seat's share.",
  );
}
