// Generated copy of packages/helpers/src/findings/latest.ts. Edit that file and run `pnpm sync`.
import { join } from "node:path";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import type { Branch } from "./branch.ts";
import { dismissalsAfter, readDismissalEvents } from "./dismissals.ts";
import {
  findDismissal,
  fixedFindingSchema,
  type SharedFinding,
  sharedFindingSchema,
} from "./format.ts";

const latestSchema = z.object({
  run: z.string(),
  time: z.string(),
  /** As of that run. A dismissal since then takes effect in the next. */
  verdict: z.string(),
  /** Worst first. Their text comes from a model, and is untrusted. */
  findings: z.array(sharedFindingSchema),
  /** What this run and earlier ones saw fixed. */
  fixed: z.array(fixedFindingSchema),
});

export type LatestFindings = z.output<typeof latestSchema>;

const FORMAT = { version: 1, schema: latestSchema };

export function latestFindingsPath({ folder }: Branch): string {
  return join(folder, "findings.json");
}

export function writeLatestFindings(branch: Branch, latest: LatestFindings): Promise<void> {
  return writeRecord(latestFindingsPath(branch), FORMAT, latest);
}

/** The gate's last run on this branch, with what has been dismissed or reopened since. */
export async function readLatestFindings(branch: Branch): Promise<LatestFindings | undefined> {
  const latest = await readRecord(latestFindingsPath(branch), FORMAT);
  if (!latest) return undefined;
  const dismissals = dismissalsAfter(await readDismissalEvents(branch));
  const findings = latest.findings.map((finding): SharedFinding => {
    const dismissal = findDismissal(finding, dismissals);
    if (dismissal) return { ...finding, dismissal, state: "dismissed" };
    return { ...finding, dismissal, state: finding.state === "new" ? "new" : "open" };
  });
  return { ...latest, findings };
}
