import { toolEvent } from "@pugi/host/command/tool";
import type { ChildEvent } from "@pugi/host/contract/runner";
import { TOOL_SERVER_NAME } from "./tool-server.ts";

const OWN_PREFIX = new RegExp(`^(mcp__)?${TOOL_SERVER_NAME}__`);

/** The name under which the programs know a tool of an MCP server. */
export function mcpName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`;
}

/** Those of the qualified names that belong to this server, without their prefix. */
export function toolsOf(server: string, names: string[]): string[] {
  const prefix = mcpName(server, "");
  return names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

/** Our tools go by the names that we gave them, whatever the program put in front. */
export function programToolEvent(name: string, input: unknown): ChildEvent {
  return toolEvent(name.replace(OWN_PREFIX, ""), input);
}
