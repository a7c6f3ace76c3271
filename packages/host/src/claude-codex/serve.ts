import type { Plugin } from "../contract/plugin.ts";

/**
 * Claude Code and Codex cannot load a plugin, so they start its CLI as `NAME --from-host ROLE`. The
 * files that tell them to are written by `@pugi/packaging`.
 */
export async function serveHost(plugin: Plugin, [role, ...args]: string[]): Promise<void> {
  if (role === "hook") await (await import("./hook.ts")).serveHook(plugin);
  else if (role === "command") await (await import("./command.ts")).serveCommand(plugin);
  else if (role === "screen") await (await import("./command.ts")).serveScreen(plugin, args);
  else if (role === "tool") await (await import("./command.ts")).serveTool(plugin);
  else if (role === "mcp") await (await import("./mcp.ts")).serveMcp(plugin);
  else throw new Error(`A host asked for the unknown role "${role}".`);
}
