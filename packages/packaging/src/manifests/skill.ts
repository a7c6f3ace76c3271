import { helpText } from "@pugi/host/command/help";
import type { Plugin } from "@pugi/host/contract/plugin";
import type { HostsConfig } from "./config.ts";

const AFTERWARDS =
  "Show the user what it printed. Exit code 0 means done, 1 blocked or refused, 2 wrong arguments, 3 that it could not run or did not finish. Never add a flag that overrides a refusal unless the user asked for it.";

/** For a Claude Code whose organisation has turned off the modules that our commands rest on. */
export function fallbackSkillText(
  command: { name: string; description: string; preset: string[] },
  launcher: string,
): string {
  const run = `node "\${CLAUDE_PLUGIN_ROOT}/${launcher}"`;
  return `---
name: ${command.name}
description: ${JSON.stringify(command.description)}
disable-model-invocation: true
allowed-tools: ${JSON.stringify(`Bash(${run} *)`)}
---

Run \`${[run, ...command.preset].join(" ")} ARGUMENTS\` with the Bash tool in the user's project. ARGUMENTS are the user's own, below, quoted so that the shell expands nothing. It can take minutes: allow it the longest timeout, and wait for it to end.

${AFTERWARDS}

The user's arguments: $ARGUMENTS
`;
}

/** Codex passes a skill to its model as it is, so this tells the model how to run the CLI. */
export function skillText(plugin: Plugin, description: string, config: HostsConfig): string {
  const { name, main } = plugin;
  return `---
name: ${name}
description: ${JSON.stringify(description)}
---

# ${name}

Run \`node <this skill's folder>/run.mjs ARGUMENTS\` in the user's project, with the arguments that the user gave. It starts the \`${name}\` command, or says how to get it.

The command keeps its state in \`~/.pugi\` and may use the network, both of which the sandbox blocks. Ask at once for approval to run it outside the sandbox (\`sandbox_permissions: "require_escalated"\`). It can take minutes: wait for it to end.

${AFTERWARDS}

${config.skill ?? ""}

\`\`\`text
${helpText(plugin, { command: main, title: name })}
\`\`\`
`;
}
