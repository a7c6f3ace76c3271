// Generated copy of packages/helpers/src/plans/active-plan.ts. Edit that file and run `pnpm sync`.
// The plan that is being implemented in a work tree. plan-mode writes it, and other plugins read it.

import { hash } from "node:crypto";
import { rm } from "node:fs/promises";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";

export const plannedFileSchema = z.object({
  /** From the repository's root. It may be a folder, or hold `*` or a placeholder. */
  path: z.string(),
  change: z.enum(["edit", "new", "delete"]),
});

const activePlanSchema = z.object({
  runId: z.string(),
  /** Such as `A` or `M2`. */
  name: z.string(),
  task: z.string(),
  /** What the agent was given: the plan, the user's answers and the user's note. Untrusted text. */
  markdown: z.string(),
  files: z.array(plannedFileSchema),
  /** Further paths that its steps name. They may change, and need not. */
  mentioned: z.array(z.string()),
  /** When the work began, and HEAD at that time. A new repository has no commit. */
  time: z.number(),
  commit: z.string().optional(),
});

export type PlannedFile = z.output<typeof plannedFileSchema>;
export type ActivePlan = z.output<typeof activePlanSchema>;

const FORMAT = { version: 1, schema: activePlanSchema };

export function readActivePlan(root: string): Promise<ActivePlan | undefined> {
  return readRecord(activePlanFile(root), FORMAT);
}

export function writeActivePlan(root: string, plan: ActivePlan): Promise<void> {
  return writeRecord(activePlanFile(root), FORMAT, plan);
}

export function clearActivePlan(root: string): Promise<void> {
  return rm(activePlanFile(root), { force: true });
}

export function activePlanFile(root: string): string {
  return pugiHome("plan-mode", "active", `${hash("sha256", root).slice(0, 16)}.json`);
}
