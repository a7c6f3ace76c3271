import { explain } from "@pugi/toolkit/errors";
import type { Tool } from "../contract/plugin.ts";
import type { ToolDefinition } from "./api.ts";
import type { Instance } from "./instance.ts";
import type { Sessions } from "./sessions.ts";

/** One of a plugin's tools, for the user's own agent. */
export function agentTool(tool: Tool, instance: Instance, sessions: Sessions): ToolDefinition {
  const { properties, required = [] } = tool.parameters;
  // OpenCode marks every property as required, so `null` stands for one that is left out.
  const args = Object.entries(properties).map(([name, schema]): [string, object] => {
    return [name, required.includes(name) ? schema : { anyOf: [schema, { type: "null" }] }];
  });
  return {
    description: tool.description,
    args: Object.fromEntries(args),
    async execute(input, { sessionID, abort }) {
      const given = Object.entries(input).filter(([, value]) => value !== null);
      const host = instance.host(await sessions.rootOf(sessionID));
      const signal = AbortSignal.any([host.signal, abort]);
      try {
        return await tool.run(Object.fromEntries(given), { ...host, signal });
      } catch (cause) {
        throw new Error(explain(cause), { cause });
      }
    },
  };
}
