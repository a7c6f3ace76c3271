import { UserError } from "@pugi/toolkit/errors";

async function echo(args, { cwd, configFile }) {
  if (args.operands[0] === "refuse") throw new UserError("It failed.", "Try this.");
  if (args.operands[0] === "stall") await new Promise(() => {});
  if (args.operands[0] === "crash") await new Promise(() => void Promise.reject(new Error("Oops")));
  const status = ["blocked", "incomplete"].find((word) => word === args.operands[0]) ?? "ok";
  return { status, text: "done", data: { ...args, cwd, configFile } };
}

const flags = {
  base: { description: "Compare with this", value: "REF", short: "b" },
  level: { description: "How strict", value: "LEVEL", choices: ["low", "high"] },
  model: { description: "A model", value: "ID", multiple: true },
  quick: { description: "Skip the slow part" },
};

export const plugin = {
  name: "sample",
  version: "1.2.3",
  main: { description: "A sample", operands: "[SCOPE]", suggestions: ["staged"], flags, run: echo },
  commands: {
    ask: { description: "Ask something", operands: "TEXT", prose: true, flags, run: echo },
    stop: { description: "Stop it", flags: {}, run: echo },
  },
  slashCommands: [],
};

export const slash = { names: ["sample"], description: "A sample" };
