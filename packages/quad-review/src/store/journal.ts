import { resolve } from "node:path";
import { explain } from "@pugi/toolkit/errors";
import { appendRecord, readJsonLines } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import type { GitContext } from "../helpers/git/run.ts";
import { SEVERITIES } from "../record/finding.ts";
import { VERDICTS } from "../record/run.ts";
import { writablePath } from "./paths.ts";

const entrySchema = z.object({
  time: z.string(),
  who: z.string(),
  reason: z.string().optional(),
  via: z.enum(["flag", "sentinel"]),
  /** Which writing of the sentinel was used. */
  sentinel: z.string().optional(),
  tier: z.enum(["plain", "regressed"]),
  run: z.string(),
  verdict: z.enum(VERDICTS),
  base: z.string().optional(),
  head: z.string().optional(),
  /** The fingerprint of the diff, which also tells uncommitted work apart. */
  diff: z.string(),
  findings: z.array(
    z.object({
      severity: z.enum(SEVERITIES),
      file: z.string().optional(),
      line: z.int().optional(),
      title: z.string(),
      cites: z.string().optional(),
      seats: z.array(z.string()),
    }),
  ),
  gaps: z.array(z.string()),
});

export type JournalEntry = z.output<typeof entrySchema>;

const FORMAT = { version: 1, schema: entrySchema };

export async function appendToJournal(
  repository: GitContext,
  file: string,
  entry: JournalEntry,
): Promise<void> {
  await appendRecord(await writablePath(repository, file), FORMAT, entry);
}

export interface Journal {
  entries: JournalEntry[];
  /** What is wrong with each other line. It may be an override, so it must not vanish silently. */
  faults: string[];
}

export async function readJournal(repository: GitContext, file: string): Promise<Journal> {
  const { records, faults } = await readJsonLines(resolve(repository.root, file), FORMAT);
  return { entries: records, faults: faults.map(({ error }) => explain(error)) };
}
