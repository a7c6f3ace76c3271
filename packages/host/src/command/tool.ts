import type { Tool } from "../contract/plugin.ts";

/** Runs the tool that a model named. */
export async function callTool<Context>(
  tools: Record<string, Tool<Context>>,
  name: string,
  input: unknown,
  context: Context,
): Promise<string> {
  const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (tool) return tool.run(input, context);
  throw new Error(`There is no tool named ${name}. Use one of: ${Object.keys(tools).join(", ")}.`);
}
