import type { Choice, Frame, Screen } from "@pugi/toolkit/terminal/screen";
import type { ModelChoice, Runner } from "./runner.ts";

/** What a plugin may ask of its caller. A capability that a host lacks is absent, not faked. */
export interface Host {
  cwd: string;
  /** Aborted when the user cancels this call. */
  signal: AbortSignal;
  /** Whether `Outcome.text` may hold colour codes. */
  color: boolean;
  /** The width of the terminal that shows `Outcome.text`, where that is known. */
  columns?: number;
  /** Options that the host holds for this plugin; `loadOptions` reads them. */
  options?: unknown;
  /** The absolute path given with `--config`. */
  configFile?: string;
  /** Shows what is going on until the command ends. A line replaces the last one of its `row`. */
  progress(line: string, row?: string): void;
  /** Tells the user something that is not the result. It also works after the command ended. */
  note(text: string): void;
  /**
   * The process outlives the command, so work can go on in the background until `shutdown`.
   * Without it, a command has to finish its work or detach a process.
   */
  resident?: Resident;
  /** Present when a person can answer. */
  ui?: Ui;
  agent?: Agent;
  /** `harness` names the agent's program, in a host that has no `runner` and can be started as one. */
  session?: { id: string; harness?: string };
  /** For a tool, in a host that shows its user only the call, and has no `resident` to post through. */
  followUp?(followUp: FollowUp): void;
  /** What the user types here to run the plugin, such as `/diff`. Absent where that is its name. */
  command?: string;
  /** The host's own models. */
  runner?: Runner;
}

export interface FollowUp {
  /** Shown in place of the call's arguments. It has already been made printable. */
  markdown: string;
  /** Asked once the agent's turn has ended. */
  question: string;
  /** Each is one of the plugin's slash commands, by its name, and what follows the name. */
  choices: { label: string; command: string; line: string }[];
}

export interface Resident {
  /** Keeps one line on screen for this plugin; `undefined` clears it. */
  status(line: string | undefined): void;
  /** Adds Markdown to the user's chat without starting a turn. */
  post(markdown: string): Promise<void>;
}

/** The agent that the user is talking to. */
export interface Agent {
  isBusy(): Promise<boolean>;
  /**
   * Queues a user message and never interrupts a turn. Queued is not delivered: the user can still
   * take it back, so `beforePrompt` seeing the text is the proof.
   */
  send(text: string, model?: ModelChoice): Promise<void>;
  /** Opens a new session that starts with this message. */
  startFresh?(text: string, model?: ModelChoice): Promise<void>;
}

export interface Ui {
  /** Resolves to `undefined` when the user backs out. */
  select<Value>(title: string, choices: Choice<Value>[]): Promise<Value | undefined>;
  /** Gives a screen the whole terminal until it closes. Absent where the host cannot. */
  show?<Result>(open: (frame: Frame<Result>) => Screen): Promise<Result>;
}
