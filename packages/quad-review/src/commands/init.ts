import { discoverHarnesses } from "@pugi/harness/harness";
import { DEFAULT_MODEL } from "@pugi/harness/names";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UserError } from "@pugi/toolkit/errors";
import { userOptionsPath } from "@pugi/toolkit/options/load";
import { saveUserOption } from "@pugi/toolkit/options/save";
import { printableLine } from "@pugi/toolkit/text/printable";
import { PLUGIN_NAME, readOptions } from "../config/options.ts";
import { type ApiName, type Endpoint, findEndpoint, isOwnServer } from "../models/providers.ts";
import { listServedModels } from "../models/server-models.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { type Proposal, proposeSeats, sharedModels } from "../review/propose.ts";
import { ENSEMBLE_IDS } from "../review/seats.ts";
import { doctor } from "./doctor.ts";

/** Best value first. Azure and Bedrock are left out, since their ids differ from account to account. */
const USUAL_IDS: [ApiName, string[]][] = [
  ["anthropic", ["claude-sonnet-5-6", "claude-opus-5-6", "claude-haiku-5-5"]],
  ["google", ["gemini-pro-latest", "gemini-flash-latest"]],
  ["openai", ["gpt-6.2-sol", "gpt-6.1-terra", "gpt-6-luna"]],
  ["gateway", ENSEMBLE_IDS],
  [
    "openrouter",
    [
      "anthropic/claude-sonnet-5.6",
      "google/gemini-3.1-pro-preview",
      ...ENSEMBLE_IDS,
      "openai/gpt-6.2-sol",
    ],
  ],
  ["vertex", ["gemini-3.1-pro-preview", "gemini-3.8-flash"]],
];

const NOT_FOR_CHAT = /embed|rerank|whisper|tts|dall-e|image|audio|moderation|guard/i;

export async function init({ flags }: Args, host: Host): Promise<Outcome> {
  const current = await readOptions(host);
  host.progress("Looking for keys and logged-in agents");
  const { found, models } = await findModels(host);
  if (models.length === 0) {
    throw new UserError(
      "No API key and no logged-in agent with a model was found.",
      "Log in to pi, claude or codex, or set ANTHROPIC_API_KEY, GEMINI_API_KEY, OPENAI_API_KEY or OPENROUTER_API_KEY. For Azure or Bedrock, name your models in the `models` option.",
    );
  }

  const seats = proposeSeats(models);
  const notes = notesOn(seats);
  const rows = Object.entries(seats).map(([seat, names]) => {
    return `  ${seat.padEnd(SEAT_WIDTH)}${names.join(", ")}`;
  });
  const lines = [`Found: ${found.join(", ")}`, "", ...rows, ...notes.flatMap((note) => ["", note])];
  const proposal = lines.map(printableLine).join("\n");
  const path = userOptionsPath(PLUGIN_NAME);
  const replaces = Object.keys(current.models).length > 0;
  const written = flags.yes === true || (await confirm(host, proposal, path, replaces));
  const data = { found, models: seats, notes, path, written };
  if (!written) {
    const ending = `Nothing was written. Pass --yes to put these seats into ${path}.`;
    return { status: "blocked", text: `${proposal}\n\n${ending}`, data };
  }

  await saveUserOption(PLUGIN_NAME, "models", seats);
  const text = `${proposal}\n\nWritten to ${path}.`;
  if (flags.yes === true || !(await wantsLiveCheck(host))) {
    const offer = "To test each model with one tiny request, run `quad-review doctor --live`.";
    return { status: "ok", text: `${text} ${offer}`, data };
  }
  const check = await doctor({ flags: { live: true } }, host);
  return { ...check, text: `${text}\n\n${check.text}`, data: { ...data, doctor: check.data } };
}

function notesOn(seats: Proposal): string[] {
  const notes = sharedModels(seats).map(({ model, seats: names }) => {
    const cost = `${names.join(" and ")} share the same model, ${model}, so each run pays for it ${names.length} times`;
    // The lens asks a question of its own, and the others would repeat one another.
    const repeats = names.filter((name) => name !== "lens").slice(0, -1);
    if (repeats.length === 0) return `${cost}.`;
    const kept = JSON.stringify(
      Object.keys(seats).filter((seat) => !repeats.some((name) => name === seat)),
    );
    return `${cost}, and their votes are not independent. To pay less, set "reviewers": ${kept}.`;
  });
  if (
    Object.values(seats)
      .flat()
      .some((model) => model.startsWith("pi:anthropic/"))
  ) {
    notes.push("Claude through Pi is billed for each token, even with a Claude subscription.");
  }
  return notes;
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

async function wantsLiveCheck({ ui }: Host): Promise<boolean> {
  const choices = [
    { label: "Send one tiny request to each", value: true },
    { label: "Not now", value: false },
  ];
  return (await ui?.select("Test the models?", choices)) === true;
}

export async function findKeyedModels(host: Host): Promise<{ found: string[]; models: string[] }> {
  const keyed = USUAL_IDS.flatMap(([provider, ids]) => {
    const endpoint = findEndpoint(provider);
    return "problem" in endpoint ? [] : [{ endpoint, ids }];
  });
  const offered = keyed.map(({ endpoint, ids }) => offeredModels(endpoint, ids, host.signal));
  return {
    found: keyed.map(({ endpoint }) => `${endpoint.provider} key`),
    models: (await Promise.all(offered)).flat(),
  };
}

async function findModels(host: Host): Promise<{ found: string[]; models: string[] }> {
  const [byKey, discovered] = await Promise.all([
    findKeyedModels(host),
    discoverHarnesses(host.signal, { warn: (text) => host.note(text) }),
  ]);
  const agents = discovered.filter((agent) => agent.usable);
  const byAgent = agents.flatMap(({ name, models }) => {
    // `default` is a second name for one of the others, and its replies are never cached.
    const named = models.filter(({ id }) => id !== DEFAULT_MODEL || models.length === 1);
    return named.map(({ id }) => `${name}:${id}`);
  });
  return {
    found: [...byKey.found, ...agents.map((agent) => agent.label)],
    models: [...byKey.models, ...byAgent],
  };
}

/** A server of the user's own has whichever models it lists. */
async function offeredModels(
  endpoint: Endpoint,
  usual: string[],
  signal: AbortSignal,
): Promise<string[]> {
  const served = isOwnServer(endpoint) ? await listServedModels(endpoint, signal) : undefined;
  const ids = served?.map(({ id }) => id).filter((id) => !NOT_FOR_CHAT.test(id)) ?? usual;
  const usualFirst = new Set([...usual.filter((id) => ids.includes(id)), ...ids]);
  return [...usualFirst].map((id) => `${endpoint.provider}:${id}`);
}
