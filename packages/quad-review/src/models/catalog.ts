import type { Options } from "../config/options.ts";
import { CATALOG, type CatalogRow } from "./catalog-data.ts";
import { formatModel, type ModelName } from "./model.ts";
import { isApiName } from "./providers.ts";

export interface Tokens {
  /** All of them, those below included. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
}

type ModelInfo = Options["modelInfo"];

/** The price of one request, or undefined for a model whose price is not known. */
export function costUsd(model: ModelName, tokens: Tokens, info: ModelInfo): number | undefined {
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = tokens;
  const own = info[formatModel(model)];
  if (own?.inputPrice !== undefined && own.outputPrice !== undefined) {
    return (inputTokens * own.inputPrice + outputTokens * own.outputPrice) / 1e6;
  }
  const row = rowOf(model);
  if (!row) return undefined;

  const [, input, output, cacheRead, cacheWrite, longAbove = Infinity, longInput, longOutput] = row;
  const isLong = inputTokens > longAbove;
  const inputCost =
    (inputTokens - cacheReadTokens - cacheWriteTokens) * input +
    cacheReadTokens * (cacheRead || input) +
    cacheWriteTokens * (cacheWrite || input);
  const surcharge = isLong && longInput ? longInput / input : 1;
  const outputPrice = isLong && longOutput ? longOutput : output;
  return (inputCost * surcharge + outputTokens * outputPrice) / 1e6;
}

/** What is known of a model's context without asking its server. */
export function listedContextTokens(model: ModelName, info: ModelInfo): number | undefined {
  return info[formatModel(model)]?.contextTokens ?? rowOf(model)?.[0];
}

/** One spelling for the ids under which the clouds and the gateways offer a model. */
export function catalogKey(id: string): string {
  return id
    .toLowerCase()
    .replace(/^(?:\w+\.)?(?:anthropic|google|openai)[./]/, "")
    .replace(/(?:[-@]\d{8})?(?:-v\d+:\d+)?$/, "")
    .replaceAll(".", "-");
}

/** An agent program may be paid by subscription, so only its own report of a cost is believed. */
function rowOf({ provider, id }: ModelName): CatalogRow | undefined {
  const key = catalogKey(id);
  return isApiName(provider) && Object.hasOwn(CATALOG, key) ? CATALOG[key] : undefined;
}
