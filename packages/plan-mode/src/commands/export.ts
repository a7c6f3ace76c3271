import type { Outcome } from "@pugi/host/contract/plugin";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { Planning } from "../planners/planning.ts";
import { runCompletionHooks } from "../plans/completion-hooks.ts";
import { exportPlan } from "../plans/handover.ts";
import { type Draft, draftName } from "../runs/run.ts";

export async function exportDraft(
  planning: Planning,
  draft: Draft,
  signal: AbortSignal,
  target?: string,
): Promise<Outcome> {
  const { workspace, run } = planning;
  const path = await exportPlan(workspace, run, draft, target);
  await planning.end("exported");
  const hookFailures = await runCompletionHooks(workspace, "export", path, signal);
  const done = `Exported plan ${draftName(run, draft)} to ${printableLine(path)}`;
  return { status: "ok", text: [done, ...hookFailures].join("\n"), data: { path, hookFailures } };
}
