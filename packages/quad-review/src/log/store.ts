import { readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { ignoreMissing, UsageError } from "@pugi/host/errors";
import { readText, writePrivate } from "@pugi/host/storage/files";
import { readRecord, writeRecord } from "@pugi/host/storage/records";
import * as z from "zod";
import type { GitPlace } from "../helpers/git/run.ts";
import { VERDICTS } from "../verdict.ts";
import { LOG_IGNORE_RULES, RUN_SUFFIX, writablePath } from "./places.ts";
import { runSchema } from "./run.ts";

const savedRunSchema = runSchema.extend({
  verdict: z.enum(VERDICTS),
  /** How the verdict was lifted, if it was. */
  override: z.string().optional(),
});

export type SavedRun = z.output<typeof savedRunSchema>;

const FORMAT = { version: 1, schema: savedRunSchema };

/** The path for a file in the log folder, which is first made invisible to git. */
export async function prepareLogFile(
  place: GitPlace,
  logDir: string,
  name: string,
): Promise<string> {
  const ignoreFile = await writablePath(place, join(logDir, ".gitignore"));
  if ((await readText(ignoreFile)) === undefined) await writePrivate(ignoreFile, LOG_IGNORE_RULES);
  return resolve(place.root, logDir, name);
}

export async function saveRun(place: GitPlace, logDir: string, run: SavedRun): Promise<void> {
  await writeRecord(await prepareLogFile(place, logDir, run.id + RUN_SUFFIX), FORMAT, run);
}

/** Newest first. */
export async function listRunIds(place: GitPlace, logDir: string): Promise<string[]> {
  const names = (await readdir(resolve(place.root, logDir)).catch(ignoreMissing)) ?? [];
  const ids = names
    .filter((name) => name.endsWith(RUN_SUFFIX))
    .map((name) => name.slice(0, -RUN_SUFFIX.length));
  return ids.toSorted().toReversed();
}

export async function readRun(place: GitPlace, logDir: string, id: string): Promise<SavedRun> {
  const isId = /^[\w-]+$/.test(id);
  const run = isId && (await readRecord(resolve(place.root, logDir, id + RUN_SUFFIX), FORMAT));
  if (run) return run;
  throw new UsageError(
    `There is no run "${id}" in ${logDir}.`,
    "`quad-review log` lists the saved runs.",
  );
}
