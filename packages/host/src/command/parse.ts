import { parseArgs, type ParseArgsConfig } from "node:util";
import { messageOf, UsageError } from "@pugi/toolkit/errors";
import type { Flag, Flags } from "../contract/flags.ts";
import type { Args, Command, Plugin } from "../contract/plugin.ts";

export interface Selection {
  command: Command;
  /** As the user would type it: `quad-review log`. */
  title: string;
  rest: string[];
}

export interface Invocation extends Selection {
  args: Args;
  help: boolean;
  version: boolean;
  cwd?: string;
  config?: string;
}

/** The slash command that a command line was typed as. */
export interface Alias {
  name: string;
  preset?: string[];
}

/** A command's own flags, and those that every command takes. */
export function allFlags(command: Command): Flags {
  const choices = ["text", "json", ...(command.formats ?? [])];
  return {
    ...command.flags,
    format: { description: "How to print the result", value: "FORMAT", choices },
    cwd: { description: "Run as if started in this folder", value: "DIR" },
    config: { description: "Read options from a JSON file or a pugi.config.ts", value: "FILE" },
    help: { description: "Show this help", short: "h" },
    version: { description: "Show the version" },
  };
}

/** Where a command's name would be. Common flags may stand before it, as they do in git. */
function commandIndex(words: string[]): number {
  let index = 0;
  while (/^--(cwd|config|format)(=|$)/.test(words[index] ?? "")) {
    index += words[index]?.includes("=") ? 1 : 2;
  }
  return index;
}

/** The command that the first word names. */
export function selectCommand(plugin: Plugin, words: string[]): Selection {
  const index = commandIndex(words);
  const named = Object.entries(plugin.commands ?? {}).find(([name]) => name === words[index]);
  if (!named) return { command: plugin.main, title: plugin.name, rest: words };
  const [name, command] = named;
  return { command, title: `${plugin.name} ${name}`, rest: words.toSpliced(index, 1) };
}

/**
 * `help` and `help COMMAND`, spelt with the flag; nothing for any other line. Taken as an operand,
 * the word would be a task that a model is paid to plan.
 */
export function helpRequest(plugin: Plugin, words: string[]): string[] | undefined {
  const [first, topic, ...more] = words.slice(commandIndex(words));
  if (first !== "help" || more.length > 0) return undefined;
  if (topic === undefined) return ["--help"];
  return Object.hasOwn(plugin.commands ?? {}, topic) ? [topic, "--help"] : undefined;
}

export function parseInvocation(plugin: Plugin, words: string[], alias?: Alias): Invocation {
  const selection = selectCommand(plugin, helpRequest(plugin, words) ?? words);
  const { command, rest } = selection;
  const title = alias ? aliasedTitle(selection.title, alias) : selection.title;
  try {
    const { values, operands } = parseFlags(allFlags(command), rest);
    if (command.operands === undefined && operands.length > 0) {
      throw new Error(`Unexpected argument '${operands[0]}'`);
    }
    const { format, cwd, config, help, version, ...flags } = values;
    return {
      ...selection,
      title,
      args: { flags, operands, format: String(format ?? "text") },
      help: help === true,
      version: version === true,
      cwd: cwd?.toString(),
      config: config?.toString(),
    };
  } catch (cause) {
    const [problem] = messageOf(cause).split(/\.\s|\.$/);
    throw new UsageError(`${problem}.`, `See \`${title} --help\`.`, { cause });
  }
}

function aliasedTitle(title: string, { name, preset = [] }: Alias): string {
  const [, ...subcommand] = title.split(" ");
  return [`/${name}`, ...subcommand.filter((word) => !preset.includes(word))].join(" ");
}

function parseFlags(table: Flags, args: string[]): { values: Args["flags"]; operands: string[] } {
  const entries = Object.entries(table);
  const options = Object.fromEntries(entries.map(([name, flag]) => [name, toOption(flag)]));
  const parsed = parseArgs({ args, options, allowPositionals: true });
  const values = parsed.values as Args["flags"];

  for (const [name, { choices }] of entries) {
    const wrong = [values[name] ?? []].flat().find((value) => !choices?.includes(String(value)));
    if (choices && wrong !== undefined) {
      throw new Error(`Option '--${name}' takes ${choices.join(", ")}, not '${wrong}'`);
    }
  }
  return { values, operands: parsed.positionals };
}

function toOption({
  value,
  multiple,
  short,
}: Flag): NonNullable<ParseArgsConfig["options"]>[string] {
  const type = value === undefined ? "boolean" : "string";
  return { type, multiple: multiple === true, ...(short && { short }) };
}
