import { join, resolve } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { readText, writePrivate } from "@pugi/toolkit/storage/files";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import type { GitContext } from "../helpers/git/run.ts";
import { findRunId, runIdsIn } from "../helpers/runs/ids.ts";
import { runSchema, VERDICTS } from "../record/run.ts";
import { LOG_IGNORE_RULES, RUN_SUFFIX, writablePath } from "./paths.ts";

const savedRunSchema = runSchema.extend({
  verdict: z.enum(VERDICTS),
  /** How the verdict was lifted, if it was. */
  override: z.string().optional(),
});

export type SavedRun = z.output<typeof savedRunSchema>;

const FORMAT = { version: 1, schema: savedRunSchema };

/** The path for a file in the log folder, which is first made invisible to git. */
export async function prepareLogFile(
  place: GitContext,
  logDir: string,
  name: string,
): Promise<string> {
  const ignoreFile = await writablePath(place, join(logDir, ".gitignore"));
  if ((await readText(ignoreFile)) === undefined) await writePrivate(ignoreFile, LOG_IGNORE_RULES);
  return resolve(place.root, logDir, name);
}

export async function saveRun(place: GitContext, logDir: string, run: SavedRun): Promise<void> {
  await writeRecord(await prepareLogFile(place, logDir, run.id + RUN_SUFFIX), FORMAT, run);
}

/** Newest first. */
export function listRunIds(place: GitContext, logDir: string): Promise<string[]> {
  return runIdsIn(resolve(place.root, logDir), RUN_SUFFIX);
}

/** `undefined` when the run has been deleted. */
export function readRun(
  place: GitContext,
  logDir: string,
  id: string,
): Promise<SavedRun | undefined> {
  return readRecord(resolve(place.root, logDir, id + RUN_SUFFIX), FORMAT);
}

export async function findRun(
  place: GitContext,
  logDir: string,
  wanted: string,
): Promise<SavedRun> {
  const id = findRunId(await listRunIds(place, logDir), wanted, "quad-review log");
  const run = await readRun(place, logDir, id);
  if (run) return run;
  throw new UserError(`The run ${id} is no longer in ${logDir}.`, "Choose another.");
}
