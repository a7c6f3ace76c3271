import { resolve } from "node:path";
import { explain } from "@pugi/toolkit/errors";
import { appendRecord, readJsonLines } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { type DismissalEvent, dismissalEventSchema } from "../helpers/findings/dismissals.ts";
import type { GitContext } from "../helpers/git/run.ts";
import { SEVERITIES } from "../record/finding.ts";
import { VERDICTS } from "../record/run.ts";
import { writablePath } from "./paths.ts";

const entrySchema = z.object({
  time: z.string(),
  who: z.string(),
  reason: z.string().optional(),
  via: z.enum(["flag", "sentinel", "comment"]),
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

// An override by flag or file is still written as version 1, so a teammate's older release can read it.
const OVERRIDE_FORMAT = { version: 1, schema: entrySchema };
const FORMAT = { version: 2, schema: z.union([entrySchema, dismissalEventSchema]) };

export async function appendToJournal(
  repository: GitContext,
  file: string,
  entry: JournalEntry,
): Promise<void> {
  const version = entry.via === "comment" ? FORMAT.version : OVERRIDE_FORMAT.version;
  await appendRecord(await writablePath(repository, file), { ...OVERRIDE_FORMAT, version }, entry);
}

/** Appends those that the journal lacks. */
export async function journalDismissals(
  repository: GitContext,
  file: string,
  events: DismissalEvent[],
): Promise<void> {
  if (events.length === 0) return;
  const path = await writablePath(repository, file);
  const keyOf = ({ time, finding, action }: DismissalEvent) => `${time} ${finding} ${action}`;
  const recorded = new Set((await readJournal(repository, file)).dismissals.map(keyOf));
  for (const event of events) {
    if (!recorded.has(keyOf(event))) await appendRecord(path, FORMAT, event);
  }
}

export interface Journal {
  entries: JournalEntry[];
  dismissals: DismissalEvent[];
  /** What is wrong with each other line. It may be an override, so it must not vanish silently. */
  faults: string[];
}

export async function readJournal(repository: GitContext, file: string): Promise<Journal> {
  const { records, faults } = await readJsonLines(resolve(repository.root, file), FORMAT);
  return {
    entries: records.filter((record) => "run" in record),
    dismissals: records.filter((record) => "action" in record),
    faults: faults.map(({ error }) => explain(error)),
  };
}
