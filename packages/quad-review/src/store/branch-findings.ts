// Each comparison on a branch has a memory of its own. This list joins them, so that a block does
// not fall when the same code is reviewed with `--staged`, as a range, or against another base.

import { join } from "node:path";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import type { Branch } from "../helpers/findings/branch.ts";
import { type KnownFinding, knownFindingSchema } from "../record/memory.ts";

const FORMAT = { version: 1, schema: z.object({ findings: z.array(knownFindingSchema) }) };
/** Besides those of the latest run. */
const MAX_OLDER = 200;

/** Newest first. */
export async function readBranchFindings(branch: Branch): Promise<KnownFinding[]> {
  return (await readRecord(pathOf(branch), FORMAT))?.findings ?? [];
}

export async function updateBranchFindings(branch: Branch, latest: KnownFinding[]): Promise<void> {
  if (latest.length === 0) return;
  const ids = new Set(latest.map(({ id }) => id));
  const older = (await readBranchFindings(branch)).filter(({ id }) => !ids.has(id));
  await writeRecord(pathOf(branch), FORMAT, {
    findings: [...latest, ...older.slice(0, MAX_OLDER)],
  });
}

function pathOf({ folder }: Branch): string {
  return join(folder, "known-findings.json");
}
