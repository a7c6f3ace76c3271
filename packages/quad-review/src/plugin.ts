import { defineCommand, type Plugin } from "@pugi/host/contract/plugin";
import manifest from "../package.json" with { type: "json" };
import {
  BACKTEST_FLAGS,
  DISMISS_FLAGS,
  DOCTOR_FLAGS,
  GATE_FLAGS,
  INIT_FLAGS,
  REPORT_FORMATS,
} from "./config/flags.ts";

export const plugin: Plugin = {
  name: "quad-review",
  version: manifest.version,
  main: defineCommand({
    description: "Ask four reviewers about a change, and end with a verdict that CI can trust",
    operands: "[FROM...TO]",
    flags: GATE_FLAGS,
    formats: REPORT_FORMATS,
    run: async (args, host) => (await import("./commands/gate.ts")).runGate(args, host),
  }),
  commands: {
    init: defineCommand({
      description: "Find your keys and logged-in agents, and write seats to your options file",
      flags: INIT_FLAGS,
      async run(args, host) {
        const isForCi = args.flags.ci === true || args.flags.source !== undefined;
        if (isForCi) return (await import("./commands/init-ci.ts")).initCi(args, host);
        return (await import("./commands/init.ts")).init(args, host);
      },
    }),
    doctor: defineCommand({
      description: "Show what each seat resolves to, and what is missing",
      flags: DOCTOR_FLAGS,
      run: async (args, host) => (await import("./commands/doctor.ts")).doctor(args, host),
    }),
    scan: defineCommand({
      description: "Show which past commits undid an earlier fix",
      operands: "[RANGE]",
      flags: {},
      formats: ["markdown"],
      run: async (args, host) => (await import("./commands/scan.ts")).scan(args, host),
    }),
    backtest: defineCommand({
      description: "Measure what the gate would have caught in your history, and at what cost",
      flags: BACKTEST_FLAGS,
      run: async (args, host) => (await import("./commands/backtest.ts")).backtest(args, host),
    }),
    dismiss: defineCommand({
      description: "Lift one finding on this branch, until its code changes",
      operands: "ID",
      flags: DISMISS_FLAGS,
      run: async (args, host) => (await import("./commands/dismiss.ts")).dismiss(args, host),
    }),
    log: defineCommand({
      description: "List saved runs, overrides and dismissals",
      flags: {},
      run: async (_, host) => (await import("./commands/log.ts")).log(host),
    }),
    replay: defineCommand({
      description: "Derive a run's verdict again from its saved replies",
      operands: "ID",
      flags: {},
      formats: REPORT_FORMATS,
      run: async (args, host) => (await import("./commands/replay.ts")).replay(args, host),
    }),
  },
  slashCommands: [
    {
      names: ["quad-review"],
      nameOption: "command",
      description: "Gate the current change with four reviewers",
    },
    {
      names: ["triple-review"],
      preset: ["--triple"],
      description: "The lighter gate, without the Historical Lens",
    },
  ],
};
