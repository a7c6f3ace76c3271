import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count, withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { placeOfSecret } from "../change/new-secrets.ts";
import { gatherContext } from "../context/context.ts";
import { planSeat } from "../findings/plan.ts";
import { CATALOG_DATE } from "../models/catalog-data.ts";
import { listedContextTokens } from "../models/catalog.ts";
import { formatModel, type ModelName, resolveModel } from "../models/model.ts";
import { sidesOf } from "../pipeline.ts";
import { describeCost, formatUsd, totalCost } from "../record/cost.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { describeSides } from "../report/report.ts";
import type { ReviewRequest } from "../request.ts";
import { estimateCostUsd } from "../review/estimate.ts";
import { estimateTokens, renderPrompt } from "../review/prompt/prompt.ts";
import { planRequests, toQuestions } from "../review/requests.ts";
import { GENERAL_REVIEWER } from "../review/seats.ts";

/** What would be sent where. Not even GitHub is asked, so review comments are not counted. */
export async function dryRun(request: ReviewRequest, host: Host): Promise<Outcome> {
  const { setup, change, seats } = request;
  const contextTokens = async (model: ModelName) =>
    listedContextTokens(model, setup.options.modelInfo);
  const material = { ...request, context: gatherContext(request, host), contextTokens };

  const planning = seats.map(async (seat) => {
    const { requests: plan } = await planSeat(seat, material, request.before, host);
    const { parts, prompts } = plan;
    const tokens = prompts.reduce((sum, prompt) => sum + estimateTokens(prompt), 0);
    return seat.models.map((name) => {
      const model = resolveModel(name, host);
      const destination =
        "problem" in model ? `nowhere until you ${model.problem}` : model.destination;
      return {
        seat: seat.name,
        model: formatModel(name),
        destination,
        requests: parts.length,
        tokens,
        costUsd: estimateCostUsd(name, toQuestions(seat, plan), setup.options),
      };
    });
  });
  const [planned, { prompts }] = await Promise.all([
    Promise.all(planning),
    planRequests({ ...GENERAL_REVIEWER, models: [] }, material),
    material.context.pastReviews,
  ]);
  const requests = planned.flat();
  const total = requests.reduce((sum, { tokens }) => sum + tokens, 0);
  const cost = totalCost(requests.map((row) => row.costUsd));
  const limit =
    cost.usd > request.maxCostUsd
      ? ` That is past the limit of ${formatUsd(request.maxCostUsd)} (--max-cost).`
      : "";

  const sides = sidesOf(setup.target);
  const { base, head } = describeSides(sides);
  const lines = [
    `Dry run: nothing was sent or reviewed. A run would send about ${withCommas(total)} tokens.`,
    `Estimate: ${describeCost(cost)}, before lookups, at the prices of ${CATALOG_DATE}.${limit}`,
    `base ${base}`,
    `head ${head}`,
    ...list(
      "Requests",
      requests.map((row) => {
        const price = describeCost(totalCost([row.costUsd]));
        return `${row.seat.padEnd(SEAT_WIDTH)}${row.model}: ${count(row.requests, "request")}, about ${withCommas(row.tokens)} tokens, ${price}, to ${row.destination}`;
      }),
    ),
    ...list(
      "Files",
      change.code.map(({ path, summary }) => `${path} (${summary})`),
    ),
    ...list(
      "Rule files, from the base",
      request.rules.map(({ path, files }) => `${path} (${count(files.length, "file")})`),
    ),
    ...list(
      "New secrets, redacted",
      change.newSecrets.map((secret) => `${placeOfSecret(secret)} (${secret.kind})`),
    ),
    ...list(
      "Skipped",
      change.skipped.map(({ path, reason }) => `${path} (${reason})`),
    ),
  ];
  const sent = prompts.map((prompt) => ({
    instructions: prompt.instructions,
    prompt: renderPrompt(prompt, "MARK"),
  }));
  return {
    status: "ok",
    text: lines.map(printableLine).join("\n"),
    data: {
      dryRun: true,
      ...sides,
      tokens: total,
      cost,
      requests,
      prompts: sent,
      rules: request.rules.map(({ path, files }) => ({ path, files })),
      skipped: change.skipped,
    },
  };
}

function list(heading: string, rows: string[]): string[] {
  return rows.length === 0 ? [] : ["", heading, ...rows.map((row) => `  ${row}`)];
}
