import { SESSION_VARIABLE } from "../cli/session.ts";
import type { Result } from "../command/execute.ts";
import type { Plugin, SlashCommand } from "../contract/plugin.ts";
import type { PluginInput, ServerHooks } from "./api.ts";
import { registerCommands, runCommand } from "./commands.ts";
import { Instance } from "./instance.ts";
import { Sessions } from "./sessions.ts";
import { agentTool } from "./tools.ts";

export interface ServerSettings {
  /** The agents that `ChildSetup.agentName` will name, given the host's options for the plugin. */
  agents?(options: unknown): string[];
}

/** The adapter for OpenCode and Pugi: the function that they call with their input and options. */
export function openCodeServer(
  plugin: Plugin,
  settings: ServerSettings = {},
): (input: object, options?: unknown) => Promise<object> {
  // OpenCode answers no client call until this has returned.
  return async (input, options) => {
    const instance = new Instance(plugin, input as PluginInput, options);
    return serverHooks(instance, settings.agents?.(options) ?? []);
  };
}

function serverHooks(instance: Instance, agentNames: string[]): ServerHooks {
  const { plugin, children } = instance;
  const sessions = new Sessions(instance);
  const tools = Object.entries(plugin.tools ?? {}).map(([name, tool]) => {
    return [name, agentTool(tool, instance, sessions)] as const;
  });
  let commands = new Map<string, SlashCommand>();

  async function dispose(): Promise<void> {
    await sessions.close();
    await instance.close();
  }

  return {
    dispose,
    tool: { ...Object.fromEntries(tools), [children.toolName]: children.tool },

    async config(config) {
      commands = registerCommands(config, instance);
      children.register(config, agentNames);
    },

    async event({ event }) {
      const child = children.get(event.properties.sessionID);
      if (child) child.observe(event);
      else sessions.observe(event);
    },

    async "command.execute.before"({ command, sessionID, arguments: line }) {
      const slash = commands.get(command);
      if (!slash) return;
      await sessions.open(sessionID).pending;
      const result = await runCommand(instance, { slash, name: command, line }, sessionID);
      if (instance.isOneShot) await dispose().finally(() => exitWith(result));
      // Nothing else keeps OpenCode from starting a model turn after a command.
      throw new Error(`/${command} was handled by ${plugin.name}; this is not a fault.`);
    },

    async "chat.message"(_input, { message, parts }) {
      await sessions.beforePrompt(message, parts);
    },

    async "tool.execute.before"({ sessionID, tool }, { args }) {
      const child = children.get(sessionID);
      if (child) children.checkCall(child, tool, args);
      else await sessions.beforeTool(sessionID, tool, args);
    },

    async "shell.env"({ sessionID }, { env }) {
      if (sessionID !== undefined) env[SESSION_VARIABLE] = await sessions.rootOf(sessionID);
    },

    // This also removes the repository's AGENTS.md, which OpenCode adds to every agent's prompt.
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      const child = children.get(sessionID);
      if (child) system.splice(0, Infinity, children.systemPrompt(child));
    },
  };
}

/** `opencode run` would print nothing of a command that throws, and always exit 1. */
async function exitWith({ text, failed, exitCode }: Result): Promise<never> {
  const stream = failed ? process.stderr : process.stdout;
  await new Promise((resolve) => stream.write(`${text.trimEnd()}\n`, resolve));
  process.exit(exitCode);
}
