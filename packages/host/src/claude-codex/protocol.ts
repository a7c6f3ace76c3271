import type { FollowUp } from "../contract/host.ts";
import type { HandOff } from "../contract/plugin.ts";

/** What the Claude Code module asks of the CLI, as JSON: on stdin, or beside a terminal in an argument. */
export interface CommandRequest {
  /** An index into `Plugin.slashCommands`. */
  slash: number;
  /** The name that Claude Code has it under. */
  name: string;
  line: string;
  sessionId: string;
  /** False under `claude -p`, where a command can start no turn. */
  isInteractive: boolean;
}

/** What the CLI says back, one JSON line each. */
export type CommandMessage =
  | { type: "progress"; text: string }
  | {
      type: "result";
      text: string;
      exitCode: number;
      /** Messages for the agent, in the order that the command sent them. */
      prompts: string[];
      handOff?: HandOff;
    };

/** On stdin. A `ToolReply` comes back on stdout, or an error on stderr with exit code 1. */
export interface ToolRequest {
  name: string;
  input: unknown;
  sessionId: string;
}

export interface ToolReply {
  text: string;
  followUp?: FollowUp;
}
