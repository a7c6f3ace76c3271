import { defineCommand, type Plugin } from "@pugi/host/contract/plugin";
import manifest from "../package.json" with { type: "json" };
import { EXPORT_FLAGS, IMPLEMENT_FLAGS, RUN_FLAGS, SLASHED, WHICH_RUN } from "./commands/flags.ts";

const actions = () => import("./commands/actions.ts");
const hooks = async () => (await import("./agent/hooks.ts")).hooks;
const tools = () => import("./agent/tools.ts");

const PLANS = ["A", "B", "M"];

const run = defineCommand({
  description: "Plan a task with one or two read-only planners. With no task, reopen the last run",
  operands: "[TASK]",
  prose: true,
  flags: RUN_FLAGS,
  fullScreen: true,
  run: async (args, host) => (await import("./commands/run.ts")).run(args, host),
});

const commands = {
  run: { ...run, description: "Plan a task with read-only planners, whatever its first word" },
  show: defineCommand({
    description: "Print the plans, or one such as A or M2",
    operands: "[PLAN]",
    suggestions: PLANS,
    flags: WHICH_RUN,
    run: async (args, host) => (await actions()).showCommand(args, host),
  }),
  list: defineCommand({
    description: "List this repository's saved runs",
    flags: {},
    run: async (_args, host) => (await import("./commands/list.ts")).list(host),
  }),
  ask: defineCommand({
    description: "Question a planner about its plan",
    operands: "A|B QUESTION",
    prose: true,
    flags: WHICH_RUN,
    run: async (args, host) => (await actions()).askCommand(args, host),
  }),
  revise: defineCommand({
    description: "Send your comments on a plan to its author, for a new version",
    operands: "[PLAN [COMMENT]]",
    prose: true,
    suggestions: PLANS,
    flags: WHICH_RUN,
    run: async (args, host) => (await actions()).reviseCommand(args, host),
  }),
  retry: defineCommand({
    description: "Run a planner again; by default, each that has no plan",
    operands: "[A|B]",
    flags: WHICH_RUN,
    run: async (args, host) => (await actions()).retryCommand(args, host),
  }),
  merge: defineCommand({
    description: "Ask your agent to write or revise plan M",
    operands: "[WISHES]",
    prose: true,
    flags: WHICH_RUN,
    run: async (args, host) => (await actions()).mergeCommand(args, host),
  }),
  save: defineCommand({
    description: "Save a Markdown file, or - for stdin, as a new version of plan M",
    operands: "FILE",
    flags: WHICH_RUN,
    run: async (args, host) => (await actions()).saveCommand(args, host),
  }),
  implement: defineCommand({
    description: "Hand a plan to your agent. In a shell, print it as a prompt",
    operands: "[PLAN [NOTE]]",
    prose: true,
    suggestions: PLANS,
    flags: IMPLEMENT_FLAGS,
    run: async (args, host) => (await actions()).implementCommand(args, host),
  }),
  export: defineCommand({
    description: "Write a plan to a new Markdown file",
    operands: "[PLAN]",
    suggestions: PLANS,
    flags: EXPORT_FLAGS,
    run: async (args, host) => (await actions()).exportCommand(args, host),
  }),
  stop: defineCommand({
    description: "Stop planning, and let your agent edit again",
    flags: WHICH_RUN,
    run: async (args, host) => (await actions()).stopCommand(args, host),
  }),
  check: defineCommand({
    description: "Say whether a planner may run a shell command, without running it",
    operands: "COMMAND",
    flags: {},
    run: async (args, host) => (await import("./commands/check.ts")).check(args, host),
  }),
};

export const plugin: Plugin = {
  name: "plan-mode",
  version: manifest.version,
  main: run,
  commands,
  // Tasks begin with words such as "export" and "implement", so under /plan these are no subcommands.
  slashCommands: [
    { names: ["plan", "plan-mode"], description: run.description, preset: ["run"] },
    ...SLASHED.map((name) => {
      return { names: [`plan-${name}`], description: commands[name].description, preset: [name] };
    }),
  ],
  hooks: {
    sessionStart: async (host) => (await hooks()).sessionStart(host),
    beforePrompt: async (prompt, host) => (await hooks()).beforePrompt(prompt, host),
    beforeTool: async (call, host) =>
      call.editsFiles ? (await hooks()).beforeTool(call, host) : undefined,
    shutdown: async (host) => (await hooks()).shutdown(host),
  },
  tools: {
    plan_read: {
      description:
        "In plan mode: shows the task, the plans, the planners' answers and the user's comments.",
      parameters: {
        type: "object",
        properties: { plan: { type: "string", description: "Only this one, such as A or M1" } },
      },
      run: async (input, host) => (await tools()).readPlans.run(input, host),
    },
    plan_ask: {
      description: "In plan mode: questions a planner, which knows its plan and can read the code.",
      parameters: {
        type: "object",
        properties: { planner: { type: "string", enum: ["A", "B"] }, question: { type: "string" } },
        required: ["planner", "question"],
      },
      run: async (input, host) => (await tools()).askPlanner.run(input, host),
    },
    plan_save: {
      description:
        "In plan mode: saves a whole new version of plan M. Use the headings Goal, Steps, Files, " +
        "Risks, How to verify and Open questions, and list each file as - `path` (edit|new|delete): why",
      parameters: {
        type: "object",
        properties: { markdown: { type: "string" } },
        required: ["markdown"],
      },
      run: async (input, host) => (await tools()).savePlan.run(input, host),
    },
  },
};
