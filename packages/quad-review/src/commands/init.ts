import { discoverHarnesses } from "@pugi/harness/harness";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UserError } from "@pugi/toolkit/errors";
import { userOptionsPath } from "@pugi/toolkit/options/load";
import { saveUserOption } from "@pugi/toolkit/options/save";
import { printableLine } from "@pugi/toolkit/text/printable";
import { PLUGIN_NAME, readOptions } from "../config/options.ts";
import { type ApiName, findEndpoint } from "../models/providers.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { proposeSeats } from "../review/propose.ts";
import { DEFAULT_MODELS, ENSEMBLE_IDS } from "../review/seats.ts";

const OPENROUTER_IDS = [
  "anthropic/claude-sonnet-5.6",
  "google/gemini-3.1-pro-preview",
  ...ENSEMBLE_IDS,
];

const MODELS_BY_KEY: [ApiName, string[]][] = [
  ["anthropic", [DEFAULT_MODELS.claude]],
  ["google", [DEFAULT_MODELS.gemini]],
  ["gateway", DEFAULT_MODELS.ensemble],
  ["openrouter", OPENROUTER_IDS.map((id) => `openrouter:${id}`)],
];

export async function init({ flags }: Args, host: Host): Promise<Outcome> {
  const current = await readOptions(host);
  host.progress("Looking for keys and logged-in agents");
  const { found, models } = await findModels(host);
  if (models.length === 0) {
    throw new UserError(
      "No API key and no logged-in agent was found.",
      "Log in to pi, claude or codex, or set ANTHROPIC_API_KEY, GEMINI_API_KEY or OPENROUTER_API_KEY.",
    );
  }

  const seats = proposeSeats(models);
  const rows = Object.entries(seats).map(([seat, names]) =>
    printableLine(`  ${seat.padEnd(SEAT_WIDTH)}${names.join(", ")}`),
  );
  const proposal = [`Found: ${found.join(", ")}`, "", ...rows].join("\n");
  const path = userOptionsPath(PLUGIN_NAME);
  const replaces = Object.keys(current.models).length > 0;
  const written = flags.yes === true || (await confirm(host, proposal, path, replaces));
  if (written) await saveUserOption(PLUGIN_NAME, "models", seats);

  const ending = written
    ? `Written to ${path}.`
    : `Nothing was written. Pass --yes to put these seats into ${path}.`;
  return {
    status: written ? "ok" : "blocked",
    text: `${proposal}\n\n${ending}`,
    data: { found, models: seats, path, written },
  };
}

/** With nobody to ask, a first choice of seats is written, and an earlier one is kept. */
async function confirm(
  host: Host,
  proposal: string,
  path: string,
  replaces: boolean,
): Promise<boolean> {
  if (!host.ui) return !replaces;
  host.note(proposal);
  const choices = [
    { label: replaces ? "Replace my seats with these" : "Use these seats", value: true },
    { label: "Leave the file as it is", value: false },
  ];
  return (await host.ui.select(`Write the seats to ${path}?`, choices)) === true;
}

async function findModels(host: Host): Promise<{ found: string[]; models: string[] }> {
  const keyed = MODELS_BY_KEY.filter(([provider]) => !("problem" in findEndpoint(provider)));
  const agents = (await discoverHarnesses(host.signal)).filter((agent) => agent.usable);
  return {
    found: [...keyed.map(([provider]) => `${provider} key`), ...agents.map((agent) => agent.label)],
    models: [
      ...keyed.flatMap(([, models]) => models),
      ...agents.flatMap(({ name, models }) => models.map(({ id }) => `${name}:${id}`)),
    ],
  };
}
