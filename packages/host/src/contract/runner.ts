import type { Tool } from "@pugi/toolkit/tool";

/** A way to talk to a model apart from the user's conversation: a host's models, or a harness. */
export interface Runner {
  /** The program behind it, as typed (`pi`) and as shown (`Pi`). */
  name: string;
  label: string;
  /** Only the models that `start` can really run. */
  models(signal: AbortSignal): Promise<Model[]>;
  /** The user's own further tools, MCP ones included, that a child can be given. */
  extraTools?(signal: AbortSignal): Promise<ExtraTool[]>;
  start(setup: ChildSetup): Promise<Child>;
}

export interface Model {
  id: string;
  label: string;
  /** Empty for a model that does not reason; a single entry when the user has pinned one. */
  efforts: string[];
}

export interface ModelChoice {
  /** A `Model.id` of the runner. */
  model: string;
  effort?: string;
}

export interface ExtraTool {
  name: string;
  description: string;
  /** The tool's own claim, which nobody has checked. */
  readOnly: boolean;
}

/** A child starts bare: no saved session, add-ons or instructions, and no tool unless given here. */
export interface ChildSetup extends ModelChoice {
  /** The system prompt. */
  instructions: string;
  /** Lets the child read, search and list this folder, less its git-ignored and secret files. */
  repository?: string;
  /** Tools of ours. They run in this process. */
  tools?: Record<string, Tool>;
  /** Names from `Runner.extraTools`. */
  extraTools?: string[];
  /** The name to run under, in a host that has named agents. */
  agentName?: string;
}

export interface Child {
  /**
   * Asks one question at a time; the child remembers earlier ones. An empty, cut or failed answer
   * rejects with a `UserError`. `signal` carries the deadline as well as the user's cancel.
   */
  ask(prompt: string, options: AskOptions): Promise<Reply>;
  /** Ends every process and removes every file that the child had. */
  close(): Promise<void>;
}

export interface AskOptions {
  signal: AbortSignal;
  onEvent?: (event: ChildEvent) => void;
  /** A JSON Schema that a runner may hold the reply to, in place of offering tools. */
  replySchema?: object;
}

export type ChildEvent =
  /** `Reply.text` is the last message alone. A retry replaces the message that broke off before it. */
  | { type: "message"; isRetry?: true }
  | { type: "text"; delta: string }
  | { type: "tool"; name: string; summary: string }
  /** The total for this question so far. */
  | { type: "usage"; usage: Usage };

export interface Reply {
  text: string;
  /** The model that answered, which can differ from the one asked for. */
  model: string;
  usage: Usage;
  /** The server refused tools, so the model answered without them. */
  toolsRefused?: boolean;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  costUsd?: number;
}
