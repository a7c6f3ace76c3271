import type { HostsConfig } from "@pugi/packaging/manifests/config";

export default {
  skill: [
    "Run `list` to find the checkpoint. The newest one is the start of this very request, and the one before a prompt holds the files as they were when it was sent.",
    "`restore ID` and `undo` only print a preview. Show it to the user, and add `--yes` once they agree, or if they have already asked for exactly that.",
    "Repeat to the user every path that the output names as gone, left as it is, or not restored. Name an ignored file, such as `.env`, only if the user asked for that file.",
    "Never go back by editing files or with git.",
  ].join("\n"),
  // The prompt's hook has finished its sweep before the model starts.
  skipHooks: ["beforeTool", "shutdown"],
  idleHooks: ["afterReply"],
} satisfies HostsConfig;
