import { defineCommand, type Plugin } from "@pugi/host/contract/plugin";
import manifest from "../package.json" with { type: "json" };

const CONFIRM_FLAGS = {
  yes: { description: "Do not ask. Needed where there is no terminal", short: "y" },
  "keep-outside": { description: 'Leave the files marked "!", such as those that you changed' },
} as const;

const turns = () => import("./helpers/snapshot/turns.ts");
const storing = () => import("./commands/store.ts");
const restoring = () => import("./commands/restore.ts");

export const plugin: Plugin = {
  name: "rewind",
  version: manifest.version,
  main: defineCommand({
    description: "Pick a turn, and take the files back to it",
    flags: {},
    fullScreen: true,
    run: async ({ format }, host) => (await import("./commands/pick.ts")).pick(format, host),
  }),
  commands: {
    checkpoint: defineCommand({
      description: "Save the files as they are now",
      flags: { message: { description: "A label for the list", value: "LABEL", short: "m" } },
      run: async ({ flags }, host) => (await storing()).checkpoint(flags.message, host),
    }),
    list: defineCommand({
      description: "List the checkpoints, newest first",
      flags: { all: { description: "List every checkpoint, not just the latest 20" } },
      run: async ({ flags, format }, host) =>
        (await import("./commands/list.ts")).list(flags, format, host),
    }),
    show: defineCommand({
      description: "Show what restoring a checkpoint would change",
      operands: "ID [PATH...]",
      flags: { patch: { description: "Add the diff", short: "p" } },
      run: async ({ operands, flags }, host) => (await restoring()).show(operands, flags, host),
    }),
    restore: defineCommand({
      description: "Bring all files, or the named ones, back to a checkpoint",
      operands: "ID [PATH...]",
      flags: CONFIRM_FLAGS,
      fullScreen: true,
      run: async ({ operands, flags }, host) =>
        (await restoring()).restoreCommand(operands, flags, host),
    }),
    undo: defineCommand({
      description: "Return to the state just before the last restore",
      flags: CONFIRM_FLAGS,
      fullScreen: true,
      run: async ({ flags }, host) => (await restoring()).undo(flags, host),
    }),
    finish: defineCommand({
      description: "Complete a restore that was interrupted",
      flags: CONFIRM_FLAGS,
      fullScreen: true,
      run: async ({ flags }, host) => (await restoring()).finish(flags, host),
    }),
    prune: defineCommand({
      description: "Drop the checkpoints that are past the age or size limit",
      flags: {},
      run: async (_, host) => (await storing()).pruneCommand(host),
    }),
    status: defineCommand({
      description: "Show where the store is, its size, and what checkpoints leave out",
      flags: {},
      run: async (_, host) => (await storing()).status(host),
    }),
  },
  slashCommands: [
    { names: ["rewind", "rewind-files"], description: "Take the files back to an earlier turn" },
    { names: ["rewind-undo"], preset: ["undo"], description: "Undo the last restore of files" },
  ],
  hooks: {
    sessionStart: async (host) => (await import("./hooks/session-start.ts")).startSession(host),
    beforePrompt: async (prompt, host) =>
      (await import("./hooks/prompt.ts")).startTurn(prompt, host),
    beforeTool: async (_, host) => (await turns()).recordingDone(host),
    afterReply: async (prompt, host) => (await turns()).recordReply(prompt, host, "rewind"),
    afterNavigate: async (navigation, host) =>
      (await import("./hooks/navigation.ts")).followNavigation(navigation, host),
    shutdown: async () => (await turns()).recordingDone(),
  },
};
