import type { Flag, Flags } from "../contract/flags.ts";
import type { Plugin } from "../contract/plugin.ts";
import { allFlags, type Selection } from "./parse.ts";

type Row = [term: string, description: string];

export function helpText(plugin: Plugin, { command, title }: Omit<Selection, "rest">): string {
  const subcommands = command === plugin.main ? Object.entries(plugin.commands ?? {}) : [];
  const commandRows = subcommands.map(([name, { operands, description }]): Row => {
    return [operands ? `${name} ${operands}` : name, description];
  });
  const sections = [
    command.description,
    `Usage: ${title} [flags] ${command.operands ?? ""}`.trimEnd(),
    table("Commands", commandRows),
    table("Flags", flagRows(allFlags(command))),
    subcommands.length > 0 && `For a command's own flags, see \`${title} COMMAND --help\`.`,
  ];
  return sections.filter(Boolean).join("\n\n");
}

function flagRows(flags: Flags): Row[] {
  return Object.entries(flags).map(([name, flag]) => [flagTerm(name, flag), flag.description]);
}

function flagTerm(name: string, { short, value, choices }: Flag): string {
  const names = short ? `-${short}, --${name}` : `--${name}`;
  return value === undefined ? names : `${names} ${choices?.join("|") ?? value}`;
}

function table(heading: string, rows: Row[]): string {
  if (rows.length === 0) return "";
  const width = Math.max(...rows.map(([term]) => term.length));
  const lines = rows.map(([term, description]) => `  ${term.padEnd(width)}  ${description}`);
  return [`${heading}:`, ...lines].join("\n");
}
