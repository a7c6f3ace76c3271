import type { HostsConfig } from "@pugi/packaging/manifests/config";

export default {
  skill: [
    "The viewer needs a terminal, so the user opens it by running `diff-review` in a second one.",
    "Their comments then reach you by themselves. If they ask you to fetch comments, run `send`.",
    "Answer each comment with the `diff_review_reply` tool.",
  ].join("\n"),
  // These wait for work in the background, and a process for each event leaves none.
  skipHooks: ["beforeTool", "shutdown"],
  idleHooks: ["beforePrompt"],
} satisfies HostsConfig;
