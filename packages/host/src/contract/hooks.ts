import type { Host } from "./host.ts";

/**
 * Events of the user's own session, never of a child's. `host.session` is always set. Hooks are
 * awaited; one that throws is reported to the user and the session goes on. Some hosts start a
 * process for each event, so whatever must outlive a call belongs on disk.
 */
export interface Hooks {
  /** The session was opened, resumed or forked. */
  sessionStart?(host: Host): Promise<void>;
  /** A prompt was sent, typed or queued. `context` reaches the model along with it. */
  beforePrompt?(prompt: Prompt, host: Host): Promise<{ context: string } | void>;
  /** No tool runs until this settles. `deny` refuses the call and tells the model why. */
  beforeTool?(call: ToolCall, host: Host): Promise<{ deny: string } | void>;
  /**
   * The agent stopped working on a prompt. Some hosts skip this after an interrupt or an error.
   * `followUp` makes the agent go on with that message.
   */
  afterReply?(prompt: Pick<Prompt, "id">, host: Host): Promise<{ followUp: string } | void>;
  /** The user moved to another point of the conversation, and the agent is idle. */
  afterNavigate?(navigation: Navigation, host: Host): Promise<void>;
  /** The session or the host is closing: stop every timer, server and child. */
  shutdown?(host: Host): Promise<void>;
}

export interface Prompt {
  /** The same for every plugin that sees this prompt, and unique within its session. */
  id: string;
  text: string;
}

export interface ToolCall {
  name: string;
  input: unknown;
  /** The host's own tool for editing or writing a file. */
  editsFiles: boolean;
}

export interface Navigation {
  /** The prompt at which the conversation now stands. After a fork it is another session's. */
  target?: { sessionId: string; promptId: string; moment: "before" | "after" };
  /** The host has changed files by itself, as OpenCode's undo does. */
  hostRestoredFiles: boolean;
}
