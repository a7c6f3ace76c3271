import { withCommas } from "@pugi/toolkit/text/format";
import type { Answer } from "./answer.ts";

export const COST_ADVICE = "Raise --max-cost or `maxCostUsd`. Complete replies are cached.";

export interface Cost {
  /** Of the models whose price is known. */
  usd: number;
  /** Whether a model without a known price was used too. */
  isPartial: boolean;
}

export function totalCost(costs: (number | undefined)[]): Cost {
  const usd = costs.reduce((sum: number, cost) => sum + (cost ?? 0), 0);
  return { usd, isPartial: costs.includes(undefined) };
}

/** What these answers cost in this run. */
export function costOfAnswers(answers: Answer[]): Cost {
  const paid = answers.filter(
    ({ cached, usage, reply }) => !cached && (reply ?? usage?.inputTokens),
  );
  return totalCost(paid.map((answer) => answer.costUsd));
}

/** The tokens that these answers took in this run. */
export function tokensOfAnswers(answers: Answer[]): { inputTokens: number; outputTokens: number } {
  const paid = answers.flatMap(({ cached, usage, reply }) =>
    cached ? [] : (usage ?? reply?.usage ?? []),
  );
  return {
    inputTokens: paid.reduce((sum, usage) => sum + usage.inputTokens, 0),
    outputTokens: paid.reduce((sum, usage) => sum + usage.outputTokens, 0),
  };
}

export function addCosts(costs: Cost[]): Cost {
  const { usd } = totalCost(costs.map((cost) => cost.usd));
  return { usd, isPartial: costs.some((cost) => cost.isPartial) };
}

export function describeCost({ usd, isPartial }: Cost): string {
  if (!isPartial) return formatUsd(usd);
  return usd === 0 ? "cost unknown" : `${formatUsd(usd)} plus models of unknown price`;
}

/** A sum below a cent keeps two digits, so that it does not read as free. */
export function formatUsd(usd: number): string {
  if (usd > 0 && usd < 0.01) {
    const decimals = 1 - Math.floor(Math.log10(usd));
    return `$${usd.toFixed(decimals).replace(/0+$/, "")}`;
  }
  const [dollars, cents] = usd.toFixed(2).split(".");
  return `$${withCommas(Number(dollars))}.${cents}`;
}
