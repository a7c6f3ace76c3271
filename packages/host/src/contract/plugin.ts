import type { Tool as ModelTool } from "@pugi/toolkit/tool";
import type { Flags, FlagValues } from "./flags.ts";
import type { Hooks } from "./hooks.ts";
import type { Host } from "./host.ts";

/**
 * A plugin, described once for every host. Hosts load this object at start-up, so the module that
 * defines it does no work and reaches its logic through `await import()`.
 */
export interface Plugin {
  /** The name of the CLI, of the options files and of the folder under `PUGI_HOME`. */
  name: string;
  version: string;
  /** Runs when the first word names none of `commands`. */
  main: Command;
  commands?: Record<string, Command>;
  slashCommands: SlashCommand[];
  hooks?: Hooks;
  /** Offered to the user's own agent. Names are global in a host, so they carry a prefix. */
  tools?: Record<string, Tool>;
}

/** A slash command is the plugin's command line under a name that the host has free. */
export interface SlashCommand {
  /** In order of preference. The first free name is registered; if none is free, none is. */
  names: string[];
  description: string;
  /** Words put before the user's own: `["undo"]` makes `/rewind-undo` run `rewind undo`. */
  preset?: string[];
  /** The plugin option that, when the host's options set it, replaces `names`. */
  nameOption?: string;
}

export interface Command<Table extends Flags = Flags> {
  description: string;
  /** The operands as `--help` shows them, such as `ID [PATH...]`. Absent means none are taken. */
  operands?: string;
  /**
   * The operands are prose: in a slash command, everything after the leading flags arrives
   * as one operand, apostrophes and line breaks included. Only quotes around the whole are dropped.
   */
  prose?: boolean;
  /** Words that completion offers as the first operand. */
  suggestions?: string[];
  flags: Table;
  /** Values of `--format` beyond `text` and `json`. The command renders them into `text`. */
  formats?: string[];
  /** The command draws a full screen when it can, so a host should lend it the terminal. */
  fullScreen?: boolean;
  run(args: Args<Table>, host: Host): Promise<Outcome>;
}

export interface Args<Table extends Flags = Flags> {
  flags: FlagValues<Table>;
  operands: string[];
  format: string;
}

export interface Outcome {
  /** Exit codes 0, 1 and 3. */
  status: "ok" | "blocked" | "incomplete";
  /** The result as a shell prints it. Untrusted parts have already been made printable. */
  text: string;
  /** The same result for a host that renders Markdown. */
  markdown?: string;
  /** What `--format json` prints. */
  data?: unknown;
  handOff?: HandOff;
}

/** Work that the user's agent could take on, offered wherever the host can ask. */
export interface HandOff {
  question: string;
  prompt: string;
}

export type Tool<Context = Host> = ModelTool<Context>;

/** Ties the types of `args.flags` to the command's own flag table. */
export function defineCommand<const Table extends Flags>(command: Command<Table>): Command<Table> {
  return command;
}
