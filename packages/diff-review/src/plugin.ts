import { defineCommand, type Plugin } from "@pugi/host/contract/plugin";
import manifest from "../package.json" with { type: "json" };

const comments = () => import("./comments/commands.ts");
const hooks = () => import("./hooks.ts");
const turns = () => import("./helpers/snapshot/turns.ts");

export const plugin: Plugin = {
  name: "diff-review",
  version: manifest.version,
  main: defineCommand({
    description: "Read what changed since your last review, and comment on it for the agent",
    operands: "[SCOPE] [PATH...]",
    suggestions: ["unreviewed", "turn", "session", "uncommitted", "staged", "branch", "commit"],
    flags: {
      findings: {
        description: "Show the findings of a SARIF file on their lines",
        value: "FILE",
        multiple: true,
      },
    },
    formats: ["patch"],
    fullScreen: true,
    async run({ operands: words, format, flags }, host) {
      const { reviewChanges } = await import("./pipeline.ts");
      return reviewChanges({ words, format, reports: flags.findings ?? [] }, host);
    },
  }),
  commands: {
    comment: defineCommand({
      description: "Add a draft on a line, or on a range such as 3-5, and print its id",
      operands: "PATH:LINE TEXT",
      prose: true,
      flags: {},
      run: async ({ operands }, host) => (await comments()).addComment(operands, host),
    }),
    send: defineCommand({
      description: "Send all drafts without opening the viewer",
      flags: {},
      run: async (_, host) => (await comments()).send(host),
    }),
    reply: defineCommand({
      description: "Answer a comment, as the agent",
      operands: "ID TEXT",
      prose: true,
      flags: {},
      run: async ({ operands }, host) => (await comments()).reply(operands, host),
    }),
    resolve: defineCommand({
      description: "Close threads",
      operands: "ID...",
      flags: {},
      run: async ({ operands }, host) => (await comments()).resolveThreads(operands, host),
    }),
  },
  slashCommands: [
    {
      names: ["diff", "diff-review"],
      description: "Review the agent's changes and comment on them",
    },
  ],
  hooks: {
    sessionStart: async (host) => (await hooks()).sessionStart(host),
    beforePrompt: async (prompt, host) => (await hooks()).beforePrompt(prompt, host),
    beforeTool: async () => (await turns()).recordingDone(),
    afterReply: async (prompt, host) => (await hooks()).afterReply(prompt, host),
    shutdown: async (host) => (await hooks()).shutdown(host),
  },
  tools: {
    diff_review_reply: {
      description:
        "Answer one of the user's review comments. The user reads it under that comment.",
      parameters: {
        type: "object",
        properties: {
          id: { type: "string", description: "The id in the comment's heading, such as c4f2a9" },
          text: { type: "string", description: "What you changed, or why you did not" },
        },
        required: ["id", "text"],
      },
      run: async (input, host) => (await comments()).replyWithTool(input, host),
    },
  },
};
