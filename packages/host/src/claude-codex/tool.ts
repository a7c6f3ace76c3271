import { json } from "node:stream/consumers";
import { explain } from "@pugi/toolkit/errors";
import { cliHost } from "../cli/host.ts";
import { callTool } from "../command/tool.ts";
import type { Plugin } from "../contract/plugin.ts";
import type { ToolRequest } from "./protocol.ts";

/** Runs one tool call for Claude Code's module. */
export async function serveTool(plugin: Plugin): Promise<void> {
  const { name, input, sessionId } = (await json(process.stdin)) as ToolRequest;
  try {
    const host = { ...cliHost().host, session: { id: sessionId } };
    process.stdout.write(await callTool(plugin.tools ?? {}, name, input, host));
  } catch (error) {
    process.stderr.write(explain(error));
    process.exitCode = 1;
  }
}
