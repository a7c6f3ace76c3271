import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count, withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { readHistory } from "../context/read-history.ts";
import { placeOf } from "../findings/finding.ts";
import { formatModel, resolveModel } from "../models/model.ts";
import { type Review, sidesOf } from "../pipeline.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { describeSides } from "../report/report.ts";
import { prepareLens } from "../review/lens.ts";
import { REVIEWER_INSTRUCTIONS } from "../review/prompt/instructions.ts";
import { splitIntoParts } from "../review/prompt/parts.ts";
import { buildPrompt, estimateTokens, renderPrompt } from "../review/prompt/prompt.ts";

/** What would be sent where. Not even GitHub is asked, so review comments are not counted. */
export async function dryRun(
  { setup, change, cache, seats }: Review,
  host: Host,
): Promise<Outcome> {
  const parts = splitIntoParts(change.code, setup.options);
  const history = await readHistory({ setup, change, cache }, host);
  const lens = await prepareLens({ setup, change, history, cache }, parts);
  const prompts = parts.map((part) => buildPrompt(REVIEWER_INSTRUCTIONS, part, change));

  const requests = seats.flatMap(({ name: seat, models }) => {
    const tokens = (seat === "lens" ? lens.prompts : prompts).reduce(
      (sum, prompt) => sum + estimateTokens(prompt),
      0,
    );
    return models.map((model) => {
      const resolved = resolveModel(model, host);
      const destination =
        "problem" in resolved ? `nowhere until you ${resolved.problem}` : resolved.destination;
      return { seat, model: formatModel(model), destination, requests: parts.length, tokens };
    });
  });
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
