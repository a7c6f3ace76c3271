import type { Host } from "@pugi/host/contract/host";
import { UsageError } from "@pugi/toolkit/errors";
import type { SeatArgs } from "../config/flags.ts";
import type { Options } from "../config/options.ts";
import { type ModelName, resolveModel } from "../models/model.ts";
import { PROVIDERS } from "../models/providers.ts";
import { isSeatName, type Role, SEAT_NAMES, type SeatName } from "../record/seats.ts";

/** One vote. With several models their findings are pooled, and most of them must answer. */
export interface Seat {
  name: SeatName;
  role: Role;
  /** What it is shown besides the change. */
  context: "history"[];
  models: ModelName[];
  /** The host's agent to run as, if it has named agents. */
  agentName?: string;
}

export const GENERAL_REVIEWER: Pick<Seat, "role" | "context"> = { role: "general", context: [] };

export const ENSEMBLE_IDS = [
  "qwen/qwen3-coder",
  "moonshotai/kimi-k2.7-code",
  "deepseek/deepseek-v4-pro",
];

const DEFAULT_MODELS = {
  ensemble: ENSEMBLE_IDS.map((id) => `gateway:${id}`),
  gemini: "google:gemini-pro-latest",
  claude: "anthropic:claude-sonnet-5-6",
};

export function chooseSeats(
  flags: SeatArgs["flags"],
  options: Pick<Options, "models" | "reviewers" | "historicalSubagentType">,
): Seat[] {
  const models = {
    ...DEFAULT_MODELS,
    ...options.models,
    ...Object.fromEntries((flags.model ?? []).map(parseModelFlag)),
  };
  const chosen =
    flags.reviewers?.split(",").map((name) => seatNamed(name, "--reviewers")) ?? options.reviewers;
  const kinds: Record<SeatName, Omit<Seat, "name" | "models">> = {
    ensemble: GENERAL_REVIEWER,
    gemini: GENERAL_REVIEWER,
    claude: GENERAL_REVIEWER,
    lens: { role: "regression", context: ["history"], agentName: options.historicalSubagentType },
  };
  const names = SEAT_NAMES.filter((name) => {
    return chosen.includes(name) && (!flags.triple || kinds[name].role === "general");
  });
  if (names.length === 0) {
    throw new UsageError(
      "No seat is left to ask.",
      "Choose one besides the lens, or drop --triple.",
    );
  }
  return names.map((name) => {
    return { name, ...kinds[name], models: parseModels(models[name] ?? models.claude) };
  });
}

export function canBeAsked({ models }: Seat, host: Host): boolean {
  return models.some((model) => !("problem" in resolveModel(model, host)));
}

export function quorum(models: number): number {
  return Math.floor(models / 2) + 1;
}

function parseModelFlag(value: string): [SeatName, string] {
  const [, seat, models] = /^([^=]*)=(.*)$/s.exec(value) ?? [];
  if (seat === undefined || models === undefined) {
    throw new UsageError(
      `--model ${value} is not of the form SEAT=PROVIDER:ID.`,
      `For example: --model claude=${DEFAULT_MODELS.claude}.`,
    );
  }
  return [seatNamed(seat, "--model"), models];
}

function seatNamed(text: string, flag: string): SeatName {
  const name = text.trim().toLowerCase();
  if (isSeatName(name)) return name;
  throw new UsageError(
    `${flag} names an unknown seat, "${text}".`,
    `The seats are ${SEAT_NAMES.join(", ")}.`,
  );
}

export function parseModels(names: string | string[]): ModelName[] {
  const texts = [names].flat().flatMap((name) => name.split(",").map((text) => text.trim()));
  return [...new Set(texts)].map((text) => {
    // An id can hold colons of its own.
    const [prefix = "", ...rest] = text.split(":");
    const provider = PROVIDERS.find((name) => name === prefix.toLowerCase());
    const id = rest.join(":");
    if (provider && id !== "") return { provider, id };
    throw new UsageError(
      `The model "${text}" is not of the form PROVIDER:ID.`,
      `The providers are ${PROVIDERS.join(", ")}.`,
    );
  });
}
