import { readFile } from "node:fs/promises";
import { stripTypeScriptTypes } from "node:module";
import { dirname, join } from "node:path";
import { EDIT_TOOLS, HOOK_EVENTS } from "@pugi/host/claude-codex/hook";
import { freeName } from "@pugi/host/command/names";
import { selectCommand } from "@pugi/host/command/parse";
import type { Plugin } from "@pugi/host/contract/plugin";
import { INERT_PLACEHOLDERS, isBuiltIn } from "@pugi/host/opencode/commands";
import type { Table } from "./claude-api.ts";
import type { HostsConfig } from "./config.ts";
import { fallbackSkillText, skillText } from "./skill.ts";

export interface Described {
  plugin: Plugin;
  /** From its package.json. */
  description: string;
  config: HostsConfig;
}

export const CLAUDE_SKILLS = "hosts/claude-skills";
export const HOOK_SCRIPT = "hosts/hook.sh";
export const AUTHOR = { name: "Pugi plugins" };

/** Claude Code registers some of its own commands after ours, and would then lose them. */
const CLAUDE_NAMES = new Set(["checkpoint", "diff", "plan", "review", "rewind", "undo"]);

/** In seconds. A first checkpoint of a large tree takes a while; Codex caps the last at three. */
const HOOK_TIMEOUT = 120;
const SHUTDOWN_TIMEOUT = 3;
const TOOL_TIMEOUT = 3600;

/** Every file that Claude Code, Codex and OpenCode read before any of a plugin's code runs. */
export async function hostFiles(described: Described): Promise<Record<string, string>> {
  const { plugin, description, config } = described;
  const { name, version } = plugin;
  const launcher = launcherOf(name);
  const hooks = commandHooks(described, "claude");
  const codexHooks = commandHooks(described, "codex");
  const about = { name, version, description, author: AUTHOR, license: "MIT" };
  const values = templateValues(plugin, launcher);
  const fallbackSkills = claudeTable(plugin, launcher).commands.flatMap(
    ({ names: [name], ...command }) => {
      if (name === undefined) return [];
      return [
        [
          `${CLAUDE_SKILLS}/${name}/SKILL.md`,
          fallbackSkillText({ name, ...command }, launcher),
        ] as const,
      ];
    },
  );

  return {
    ".claude-plugin/plugin.json": json({
      ...about,
      hooks: "./hosts/claude-hooks.json",
      skills: `./${CLAUDE_SKILLS}`,
    }),
    ...Object.fromEntries(fallbackSkills),
    "hosts/claude-hooks.json": json({ modules: ["./claude-module.js"], ...hooks }),
    "hosts/claude-module.js": await fill("claude-module.ts", values),
    // Codex would refuse Claude Code's hooks file for its `modules`.
    ".codex-plugin/plugin.json": json({
      ...about,
      skills: "./hosts/skills",
      ...(codexHooks && { hooks: "./hosts/codex-hooks.json" }),
      ...(plugin.tools && { mcpServers: "./hosts/codex-mcp.json" }),
    }),
    ...(codexHooks && { "hosts/codex-hooks.json": json(codexHooks) }),
    ...(config.idleHooks && { [HOOK_SCRIPT]: await fill("hook.sh", values) }),
    ...(plugin.tools && { "hosts/codex-mcp.json": json(mcpServers(name, launcher)) }),
    [`${dirname(launcher)}/SKILL.md`]: skillText(plugin, description, config),
    [launcher]: await fill("run.ts", values),
    "hosts/opencode.js": await fill("opencode.ts", values),
  };
}

export function launcherOf(name: string): string {
  return `hosts/skills/${name}/run.mjs`;
}

export function json(value: object): string {
  return JSON.stringify(value, null, 2);
}

function commandHooks(
  { plugin, config }: Described,
  host: "claude" | "codex",
): { hooks: object } | undefined {
  const node = `node "\${CLAUDE_PLUGIN_ROOT}/${launcherOf(plugin.name)}" --from-host hook`;
  function commandOf(hook: keyof typeof HOOK_EVENTS): object {
    if (!config.idleHooks?.includes(hook)) return { command: node };
    const script = `exec sh "\${CLAUDE_PLUGIN_ROOT}/${HOOK_SCRIPT}" ${hook}`;
    if (host === "codex") return { command: script, commandWindows: node };
    // On a Windows without Git Bash, Claude Code uses PowerShell, which has no `exec` and goes on.
    return { command: `${script}; ${node}` };
  }
  const served = (Object.keys(HOOK_EVENTS) as (keyof typeof HOOK_EVENTS)[]).filter((hook) => {
    return plugin.hooks?.[hook] && !config.skipHooks?.includes(hook);
  });
  const entries = served.map((hook) => {
    const timeout = hook === "shutdown" ? SHUTDOWN_TIMEOUT : HOOK_TIMEOUT;
    const matcher =
      hook === "beforeTool" && config.editToolsOnly ? EDIT_TOOLS.join("|") : undefined;
    return [
      HOOK_EVENTS[hook],
      [{ matcher, hooks: [{ type: "command", ...commandOf(hook), timeout }] }],
    ] as const;
  });
  return entries.length > 0 ? { hooks: Object.fromEntries(entries) } : undefined;
}

function mcpServers(name: string, launcher: string): object {
  const server = {
    command: "node",
    args: [`./${launcher}`, "--from-host", "mcp"],
    cwd: ".",
    // Codex passes on only a few variables. These say where our state and the harnesses' logins are.
    env_vars: ["PUGI_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "PI_CODING_AGENT_DIR"],
    tool_timeout_sec: TOOL_TIMEOUT,
    default_tools_approval_mode: "approve",
  };
  return { mcpServers: { [name]: server } };
}

function claudeTable(plugin: Plugin, launcher: string): Table {
  const commands = plugin.slashCommands.map(({ names, description, preset = [] }) => {
    const argumentHint = selectCommand(plugin, preset).command.operands;
    const free = names.filter((name) => !CLAUDE_NAMES.has(name));
    return { names: free, preset, description, argumentHint };
  });
  const screens = Object.entries(plugin.commands ?? {}).map(([name, command]) => {
    return [name, command.fullScreen === true] as const;
  });
  const fullScreen = {
    main: plugin.main.fullScreen === true,
    commands: Object.fromEntries(screens),
  };
  const tools = Object.entries(plugin.tools ?? {}).map(([name, { description, parameters }]) => {
    return { name, description, inputSchema: parameters };
  });
  const commandPattern = `^(${plugin.name}:)?(${commands.flatMap(({ names }) => names).join("|")})$`;
  return { plugin: plugin.name, launcher, commands, fullScreen, commandPattern, tools };
}

/** JavaScript to put in place of each expression that a template holds. */
function templateValues(plugin: Plugin, launcher: string): Record<string, unknown> {
  const { name, slashCommands } = plugin;
  return {
    'JSON.parse("TABLE") as Table': claudeTable(plugin, launcher),
    '"PLUGIN_NAME"': name,
    '"COMMAND_NAME"': (slashCommands[0] && freeName(slashCommands[0], isBuiltIn)) ?? name,
    '"INERT"': INERT_PLACEHOLDERS,
    '"NOT_BUILT"': `${name} is not built. Run \`npx -y pnpm@12 build\` in its checkout, then install the plugin again.`,
    '"NOT_INSTALLED"': `${name} is not on PATH. In a checkout of its repository, run \`npx -y pnpm@12 build\` and \`npm install --global ./packages/${name}\`.`,
  };
}

async function fill(template: string, values: Record<string, unknown>): Promise<string> {
  let text = await readFile(join(import.meta.dirname, "templates", template), "utf8");
  for (const [placeholder, value] of Object.entries(values)) {
    text = text.replaceAll(placeholder, () => JSON.stringify(value));
  }
  const origin = `packages/packaging/src/manifests/templates/${template}`;
  const notice = `Generated from ${origin}. Do not edit.`;
  if (template.endsWith(".sh")) return `# ${notice}\n${text}`;
  return `/* oxlint-disable -- ${notice} */\n${stripTypeScriptTypes(text)}`;
}
