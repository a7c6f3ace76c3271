import type { PlanProject } from "../config/project.ts";
import type { PlanRun } from "../runs/run.ts";
import type { Sandbox } from "../shell/policy/sandbox.ts";
import { hasShell } from "./tool-selection.ts";

export async function sandboxOf(project: PlanProject): Promise<Sandbox | undefined> {
  if (!project.options.sandbox || !hasShell()) return undefined;
  const { findSandbox } = await import("../shell/policy/sandbox.ts");
  return findSandbox(project.root, project.gitFolders);
}

export function protectionsLabel(sandbox: Sandbox | undefined): string {
  if (!hasShell()) return "Protections: tool allowlist. Planners have no shell tool on Windows.";
  return `Protections: tool allowlist, command check, ${sandbox?.name ?? "no sandbox"}`;
}

/** What the user has let past the policy. */
export function wideningLabel(
  { grants }: PlanProject,
  { tools, planners }: Pick<PlanRun, "tools" | "planners">,
): string | undefined {
  const granted = tools.includes("shell") ? grants.map(({ text }) => `grant ${text}`) : [];
  const trusted = new Set(planners.flatMap(({ extraTools }) => extraTools));
  const all = [...granted, ...Array.from(trusted, (name) => `tool ${name}`)];
  return all.length > 0 ? `Policy widened by: ${all.join(", ")}` : undefined;
}
