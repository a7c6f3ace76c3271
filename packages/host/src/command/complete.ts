import type { Plugin, SlashCommand } from "../contract/plugin.ts";
import { allFlags, selectCommand } from "./parse.ts";
import { flagAwaitingValue } from "./slash.ts";

export interface Completion {
  /** The whole text after the command's name, with the last word completed. */
  value: string;
  label: string;
  description?: string;
}

type Candidate = Omit<Completion, "value">;

/**
 * Completes the last word. A finished word gets no offers, nor does a bare command: with a list
 * open, a host takes Enter as a choice from it and not as "run".
 */
export function complete(plugin: Plugin, slash: SlashCommand, line: string): Completion[] {
  const words = line.trimStart().split(/\s+/);
  const partial = words.pop() ?? "";
  const head = line.slice(0, line.length - partial.length);
  const offers = candidates(plugin, [...(slash.preset ?? []), ...words], partial);
  if (offers.some(({ label }) => label === partial)) return [];
  return offers
    .filter(({ label }) => label.startsWith(partial))
    .map((offer) => ({ ...offer, value: head + offer.label }));
}

function candidates(plugin: Plugin, words: string[], partial: string): Candidate[] {
  const { command, rest } = selectCommand(plugin, words);
  const awaiting = flagAwaitingValue(command, rest);
  if (awaiting) return (awaiting.choices ?? []).map((label) => ({ label }));
  if (partial === "") return [];

  if (partial.startsWith("-")) {
    return Object.entries(allFlags(command))
      .filter(([name, flag]) => flag.multiple || !rest.includes(`--${name}`))
      .map(([name, { description }]) => ({ label: `--${name}`, description }));
  }
  const hasOperand = rest.some((word, index) => {
    return !word.startsWith("-") && !flagAwaitingValue(command, rest.slice(0, index));
  });
  if (hasOperand) return [];
  const subcommands = words.length === 0 ? Object.entries(plugin.commands ?? {}) : [];
  return [
    ...(command.suggestions ?? []).map((label) => ({ label })),
    ...subcommands.map(([label, { description }]) => ({ label, description })),
  ];
}
