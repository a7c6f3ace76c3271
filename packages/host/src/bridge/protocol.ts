/** What the Claude Code module asks of the CLI, as JSON in one argument. */
export interface CommandRequest {
  /** An index into `Plugin.slashCommands`. */
  slash: number;
  line: string;
  sessionId: string;
  /** False under `claude -p`, where a command can start no turn. */
  isInteractive: boolean;
  /** The CLI may ask to be run again with the terminal. */
  canLendTerminal?: boolean;
  /** Set for that second run, whose output the module cannot read: the messages go to this file. */
  messageFile?: string;
}

/** What the CLI says back, one JSON line each. */
export type CommandMessage =
  | { type: "progress"; text: string }
  | { type: "terminal"; messageFile: string }
  | {
      type: "result";
      text: string;
      exitCode: number;
      /** Messages for the agent, in the order that the command sent them. */
      prompts: string[];
      handOff?: { question: string; prompt: string };
    };

/** On stdin. The tool's text comes back on stdout, or its error on stderr with exit code 1. */
export interface ToolRequest {
  name: string;
  input: unknown;
  sessionId: string;
}
