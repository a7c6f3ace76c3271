import type { Host } from "@pugi/host/contract/host";
import type { Child } from "@pugi/host/contract/runner";
import { readingTools } from "@pugi/toolkit/reading/tools";
import type { PlanProject } from "../config/project.ts";
import type { PlannerConfig, StartedEvent } from "../runs/events.ts";
import type { Sandbox } from "../shell/policy/sandbox.ts";
import { shellTool } from "../shell/tool.ts";
import { plannerInstructions } from "./prompts.ts";
import { findRunner } from "./runners.ts";
import { hasShell } from "./tool-selection.ts";

interface Equipment extends Pick<StartedEvent, "tools"> {
  project: PlanProject;
  sandbox?: Sandbox;
}

/** Starts a planner's model with the tools that were selected, and no others. */
export async function startChild(
  { runner, model, effort, extraTools }: PlannerConfig,
  { tools, project, sandbox }: Equipment,
  host: Host,
): Promise<Child> {
  const { root, grants, options } = project;
  const found = await findRunner(runner, host, extraTools.length > 0);
  const shell = shellTool({ root, grants, sandbox, timeoutSeconds: options.commandSeconds });
  return found.start({
    model,
    effort,
    instructions: plannerInstructions(options.instructions),
    tools: {
      ...(tools.includes("read") && readingTools(root, { dependencies: true })),
      ...(tools.includes("shell") && hasShell() && { shell }),
    },
    ...(extraTools.length > 0 && { extraTools }),
  });
}
