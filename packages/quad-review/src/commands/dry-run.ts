import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count, withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { gatherContext } from "../context/context.ts";
import { placeOf } from "../findings/finding.ts";
import { formatModel, resolveModel } from "../models/model.ts";
import { type ReviewRequest, sidesOf } from "../pipeline.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { describeSides } from "../report/report.ts";
import { estimateTokens, renderPrompt } from "../review/prompt/prompt.ts";
import { planRequests } from "../review/requests.ts";
import { GENERAL_REVIEWER } from "../review/seats.ts";

/** What would be sent where. Not even GitHub is asked, so review comments are not counted. */
export async function dryRun(request: ReviewRequest, host: Host): Promise<Outcome> {
  const { setup, change, seats } = request;
  const material = { setup, change, context: gatherContext(request, host) };

  const planning = seats.map(async (seat) => {
    const { parts, prompts } = await planRequests(seat, material);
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
      };
    });
  });
  const [planned, { prompts }] = await Promise.all([
    Promise.all(planning),
    planRequests(GENERAL_REVIEWER, material),
    material.context.pastReviews,
  ]);
  const requests = planned.flat();
  const total = requests.reduce((sum, { tokens }) => sum + tokens, 0);

  const sides = sidesOf(setup.target);
  const { base, head } = describeSides(sides);
  const lines = [
    `Dry run: nothing was sent or reviewed. A run would send about ${withCommas(total)} tokens.`,
    `base ${base}`,
    `head ${head}`,
    ...list(
      "Requests",
      requests.map((row) => {
        return `${row.seat.padEnd(SEAT_WIDTH)}${row.model}: ${count(row.requests, "request")}, about ${withCommas(row.tokens)} tokens, to ${row.destination}`;
      }),
    ),
    ...list(
      "Files",
      change.code.map(({ path, summary }) => `${path} (${summary})`),
    ),
    ...list(
      "New secrets, redacted",
      change.newSecrets.map((secret) => `${placeOf(secret)} (${secret.kind})`),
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
      requests,
      prompts: sent,
      skipped: change.skipped,
    },
  };
}

function list(heading: string, rows: string[]): string[] {
  return rows.length === 0 ? [] : ["", heading, ...rows.map((row) => `  ${row}`)];
}
