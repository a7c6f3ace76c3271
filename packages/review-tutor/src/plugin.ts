import type { Flags } from "@pugi/host/contract/flags";
import { defineCommand, type Plugin } from "@pugi/host/contract/plugin";
import manifest from "../package.json" with { type: "json" };

export const FLAGS = {
  "no-open": { description: "Print the URL without opening a browser" },
  detach: { description: "Return at once and leave the server in the background" },
  choose: { description: "With no source, let the page choose one" },
  home: { description: "Keep answers, notes and results in this folder", value: "DIR" },
} as const satisfies Flags;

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
