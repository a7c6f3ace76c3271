import type { Run } from "../runs/run.ts";
import { findSandbox, type Sandbox } from "../shell/run/sandbox.ts";
import type { Workspace } from "../workspace.ts";

export async function sandboxOf(workspace: Workspace): Promise<Sandbox | undefined> {
  return workspace.options.sandbox ? findSandbox(workspace.root, workspace.gitFolders) : undefined;
}

export function wallsLabel(sandbox: Sandbox | undefined): string {
  return `Walls: tool allowlist, command check, ${sandbox?.name ?? "no sandbox"}`;
}

/** What the user has let past the policy. */
export function wideningLabel(
  { grants }: Workspace,
  { tools, planners }: Pick<Run, "tools" | "planners">,
): string | undefined {
  const granted = tools.includes("shell") ? grants.map(({ text }) => `grant ${text}`) : [];
  const trusted = new Set(planners.flatMap(({ extraTools }) => extraTools));
  const all = [...granted, ...Array.from(trusted, (name) => `tool ${name}`)];
  return all.length > 0 ? `Policy widened by: ${all.join(", ")}` : undefined;
}
