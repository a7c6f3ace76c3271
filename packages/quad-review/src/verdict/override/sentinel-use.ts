import { join } from "node:path";
import { appendRecord, readRecords } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import type { Setup } from "../../change/setup.ts";
import { readJournal } from "../../store/journal.ts";
import { SENTINEL_USE_FILE, writablePath } from "../../store/paths.ts";
import { prepareLogFile } from "../../store/runs.ts";

/** `stamp` tells one writing of the sentinel from the next. */
const FORMAT = { version: 1, schema: z.object({ stamp: z.string(), diff: z.string() }) };

/** The diff that this writing of the sentinel covers, once it has been used. */
async function coveredDiff(
  { repository, options }: Setup,
  stamp: string,
): Promise<string | undefined> {
  // The journal outlives the log folder, which people delete to be rid of old runs.
  const journalPath = await writablePath(repository, options.overrideLogFile);
  const { entries } = await readJournal(repository, journalPath);
  const lifted = entries.find((entry) => entry.sentinel === stamp);
  if (lifted) return lifted.diff;

  const usePath = await writablePath(repository, join(options.logDir, SENTINEL_USE_FILE));
  const uses = await readRecords(usePath, FORMAT);
  return uses.find((use) => use.stamp === stamp)?.diff;
}

/** Whether the sentinel now covers this diff. Of several runs at once, the first to append wins. */
export async function claimForDiff(setup: Setup, stamp: string, diff: string): Promise<boolean> {
  const covered = await coveredDiff(setup, stamp);
  if (covered !== undefined) return covered === diff;

  const { repository, options } = setup;
  const path = await prepareLogFile(repository, options.logDir, SENTINEL_USE_FILE);
  await appendRecord(await writablePath(repository, path), FORMAT, { stamp, diff });
  return (await coveredDiff(setup, stamp)) === diff;
}
