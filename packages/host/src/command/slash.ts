import type { Flag } from "../contract/flags.ts";
import type { Host } from "../contract/host.ts";
import type { Command, Plugin, SlashCommand } from "../contract/plugin.ts";
import { execute, failure, type Result } from "./execute.ts";
import { allFlags, helpRequest, selectCommand } from "./parse.ts";
import { splitWords } from "./words.ts";

/** A slash command as the user typed it: the name that the host has it under, and what followed. */
export interface TypedCommand {
  slash: SlashCommand;
  name: string;
  line: string;
}

/** Runs what the user typed after a slash command's name, which help then uses. It never rejects. */
export async function executeSlash(
  plugin: Plugin,
  slash: SlashCommand,
  line: string,
  host: Host,
  name?: string,
): Promise<Result> {
  const alias = name === undefined ? undefined : { name, preset: slash.preset };
  try {
    return await execute(plugin, slashWords(plugin, slash, line), host, alias);
  } catch (error) {
    return failure(plugin, error);
  }
}

/** The command line that a slash command stands for. */
export function slashWords(plugin: Plugin, slash: SlashCommand, line: string): string[] {
  const words = [...(slash.preset ?? [])];
  const help = helpRequest(plugin, line.trim().split(/\s+/));
  if (help) return [...words, ...help];

  for (const word of splitWords(line)) {
    const rest = line.slice(word.start).trimEnd();
    if (startsProse(plugin, words, rest)) return [...words, "--", proseOf(rest)];
    words.push(word.text);
  }
  return words;
}

/** The flag whose value comes next, if the last word is one that takes a value. */
export function flagAwaitingValue(command: Command, words: string[]): Flag | undefined {
  const last = words.at(-1);
  const flags = Object.entries(allFlags(command));
  const [, flag] =
    flags.find(([name, { short }]) => last === `--${name}` || last === `-${short}`) ?? [];
  return flag?.value === undefined ? undefined : flag;
}

function startsProse(plugin: Plugin, words: string[], rest: string): boolean {
  const { command } = selectCommand(plugin, words);
  if (!command.prose || flagAwaitingValue(command, words) || /^--?[a-z]/i.test(rest)) return false;

  const [first = "", second] = rest.split(/\s+/, 2);
  // A suggested word is an ordinary operand, which flags may follow.
  if (command.suggestions && /^--?[a-z]/i.test(second ?? "")) return false;
  const named = selectCommand(plugin, [...words, first]).command;
  if (named === command) return true;
  // "stop the server leaking" is prose even if there is a `stop` command, as that takes no operand.
  return named.operands === undefined && second !== undefined && !second.startsWith("-");
}

/** Prose needs no quotes, but people who are used to a shell put them around it. */
function proseOf(rest: string): string {
  const prose = rest.replace(/^--\s+/, "");
  return /^("[^"]*"|'[^']*')$/.test(prose) ? prose.slice(1, -1) : prose;
}
