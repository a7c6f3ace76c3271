import { defineCommand, type Plugin } from "@pugi/host/contract/plugin";
import manifest from "../package.json" with { type: "json" };
import { FLAGS } from "./config/flags.ts";

export const plugin: Plugin = {
  name: "review-tutor",
  version: manifest.version,
  main: defineCommand({
    description:
      "Study a change in the browser: worktree, staged, a commit, FROM...TO or a pull request URL",
    operands: "[SOURCE]",
    suggestions: ["worktree", "staged", "HEAD"],
    flags: FLAGS,
    run: async (args, host) => (await import("./launch.ts")).launch(args, host),
  }),
  slashCommands: [
    {
      names: ["review-tutor"],
      description: "Study a change in the browser, with a tutor",
      preset: ["--detach", "--choose"],
    },
  ],
  hooks: {
    shutdown: async () => (await import("./resident.ts")).stopResidentServers(),
  },
};
