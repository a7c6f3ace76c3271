import type { Flags } from "@pugi/host/contract/flags";

/** The commands that a host offers as `/plan-NAME`. */
export const SLASHED = [
  "show",
  "list",
  "ask",
  "revise",
  "retry",
  "merge",
  "implement",
  "export",
  "stop",
] as const;

export const WHICH_RUN = {
  run: { description: "The run, by its id or the end of it (default: the latest)", value: "ID" },
} as const satisfies Flags;

export const RUN_FLAGS = {
  planner: {
    description: "A planner, such as claude:opus or codex; twice for two. Skips the setup screens",
    value: "HARNESS:MODEL",
    multiple: true,
  },
  effort: {
    description: "The planners' effort; twice for A and B in order",
    value: "LEVEL",
    multiple: true,
  },
  tool: {
    description: "Trust one of your MCP tools; may be repeated. Skips the Tools screen",
    value: "NAME",
    multiple: true,
  },
  yes: { description: "Use the last planners, and skip the setup screens", short: "y" },
  print: { description: "Show no screen; wait and print the plans", short: "p" },
  ...WHICH_RUN,
} as const satisfies Flags;

export const IMPLEMENT_FLAGS = {
  model: { description: "The model that implements", value: "MODEL" },
  effort: { description: "Its effort", value: "LEVEL" },
  context: {
    description: "Keep this conversation, or start a fresh one",
    value: "CONTEXT",
    choices: ["keep", "fresh"],
  },
  ...WHICH_RUN,
} as const satisfies Flags;

export const EXPORT_FLAGS = {
  out: { description: "The file to write, which must not exist", value: "FILE", short: "o" },
  ...WHICH_RUN,
} as const satisfies Flags;
