import { printableLine } from "@pugi/toolkit/text/printable";
import type { Tool } from "../contract/plugin.ts";
import type { ChildEvent, ChildSetup } from "../contract/runner.ts";

const MAX_SUMMARY_LENGTH = 200;

export type ChildTools = NonNullable<ChildSetup["tools"]>;

/** All that a child in this process may call. The reading tools are loaded only if it has a repository. */
export async function childTools({
  repository,
  tools,
}: Pick<ChildSetup, "repository" | "tools">): Promise<ChildTools> {
  if (repository === undefined) return { ...tools };
  const { readingTools } = await import("@pugi/toolkit/reading/tools");
  return { ...readingTools(repository), ...tools };
}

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

/** Tells the user of a child's call, by the text in its input. */
export function toolEvent(name: string, input: unknown): ChildEvent {
  const values: unknown[] = typeof input === "object" && input ? Object.values(input) : [];
  const summary = values.filter((value) => typeof value === "string").join(" ");
  return {
    type: "tool",
    name: printableLine(name),
    summary: printableLine(summary.slice(0, MAX_SUMMARY_LENGTH)),
  };
}
