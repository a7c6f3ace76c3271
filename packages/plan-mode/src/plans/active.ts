// Tells diff-review and the gate which plan the work in this repository follows.

import { parseMarkdown } from "@pugi/toolkit/markdown/tree";
import { DamagedRecordError } from "@pugi/toolkit/storage/records";
import { resolveCommit } from "../helpers/git/repository.ts";
import { clearActivePlan, readActivePlan, writeActivePlan } from "../helpers/plans/active-plan.ts";
import { type Plan, planName, type PlanRun } from "../runs/run.ts";
import { mentionedPaths, plannedFiles } from "./files.ts";
import { sectionsOf } from "./sections.ts";

/** These describe the work. The other sections also name files that are only to be read. */
const WORK_SECTIONS = new Set(["Steps", "How to verify"]);

export async function activate(
  root: string,
  run: PlanRun,
  plan: Plan,
  markdown: string,
): Promise<void> {
  // A newer release's file is refused here, before it could be replaced.
  await readActivePlan(root).catch((error: unknown) => {
    if (!(error instanceof DamagedRecordError)) throw error;
  });
  const sections = sectionsOf(parseMarkdown(plan.markdown));
  const work = sections.flatMap(({ name, nodes }) => (WORK_SECTIONS.has(name) ? nodes : []));
  // A pattern in a command, such as `**/*.ts`, would excuse every change.
  const mentioned = mentionedPaths(work, root).flatMap(({ path, isLeftAlone }) =>
    isLeftAlone || path.includes("*") ? [] : path,
  );
  await writeActivePlan(root, {
    runId: run.id,
    name: planName(run, plan),
    task: run.task,
    markdown,
    files: plannedFiles(sections, root),
    mentioned: [...new Set(mentioned)],
    time: Date.now(),
    commit: await resolveCommit({ root }, "HEAD"),
  });
}

/** Resolves to whether a plan of this run was being implemented. */
export async function deactivate(root: string, run: PlanRun): Promise<boolean> {
  // A file that does not open is some other run's concern, and must not keep this one from stopping.
  const active = await readActivePlan(root).catch(() => undefined);
  if (active?.runId !== run.id) return false;
  await clearActivePlan(root);
  return true;
}
