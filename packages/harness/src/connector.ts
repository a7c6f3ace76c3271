import type { ChildEvent, ExtraTool, Model, Usage } from "@pugi/host/contract/runner";
import type { HarnessName } from "./names.ts";
import type { ProcessSpec } from "./process/run.ts";
import type { Scratch } from "./process/scratch.ts";
import type { ToolServer } from "./tool-server.ts";

/** All that is particular to one program. Processes, tools and follow-ups are shared. */
export interface Connector {
  name: HarnessName;
  label: string;
  npmPackage: string;
  /** Of its isolation. An older release gets a warning, and is refused only if it fails. */
  oldestTested: string;
  /** What to do when it is logged out. */
  howToLogIn: string;
  /** The variables that it gets beyond the common ones. */
  variables: RegExp;
  /** Every effort level that it knows, if it would pass over an unknown one in silence. */
  efforts?: string[];
  /** The default model comes first. None means that nobody is logged in. */
  models(scratch: Scratch): Promise<Model[]>;
  extraTools(scratch: Scratch): Promise<ExtraTool[]>;
  /** How to run a bare child that takes its prompt on standard input. */
  launch(scratch: Scratch, plan: Launch): Promise<ProcessSpec>;
  reader(emit: (event: ChildEvent) => void): StreamReader;
}

export interface Launch {
  /** Absent for the program's own default. */
  model: string | undefined;
  effort: string | undefined;
  instructionsFile: string;
  /** Absent when there are no tools of ours. */
  toolServer: ToolServer | undefined;
  extraTools: string[];
}

/** Follows the events of one run. Either method throws an error that completes "It failed: …". */
export interface StreamReader {
  /** Takes any JSON value, and passes over what it does not know. */
  read(record: unknown): void;
  /** `undefined` when the stream stopped before its closing event. */
  finish(): Answer | undefined;
}

export interface Answer {
  text: string;
  model?: string;
  usage: Usage;
}
