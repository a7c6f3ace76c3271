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

const version1Schema = z.looseObject({
  version: z.literal(1),
  parts: z.unknown(),
  seats: z.array(z.looseObject({ seat: z.string() })),
});

const FORMAT = { version: 2, schema: z.preprocess(fromVersion1, savedRunSchema) };

/** In version 1 all seats had the same parts, and a seat's name implied its role. */
function fromVersion1(stored: unknown): unknown {
  const run = version1Schema.safeParse(stored).data;
  if (!run) return stored;
  const seats = run.seats.map((record) => {
    return { ...record, role: record.seat === "lens" ? "regression" : "general", parts: run.parts };
  });
  return { ...run, seats };
}

/** The path for a file in the log folder, which is first made invisible to git. */
export async function prepareLogFile(
  repository: GitContext,
  logDir: string,
  name: string,
): Promise<string> {
  const ignoreFile = await writablePath(repository, join(logDir, ".gitignore"));
  if ((await readText(ignoreFile)) === undefined) await writePrivate(ignoreFile, LOG_IGNORE_RULES);
  return resolve(repository.root, logDir, name);
}

export async function saveRun(
  repository: GitContext,
  logDir: string,
  run: SavedRun,
): Promise<void> {
  await writeRecord(await prepareLogFile(repository, logDir, run.id + RUN_SUFFIX), FORMAT, run);
}

/** Newest first. */
export function listRunIds(repository: GitContext, logDir: string): Promise<string[]> {
  return runIdsIn(resolve(repository.root, logDir), RUN_SUFFIX);
}

/** `undefined` when the run has been deleted. */
export function readRun(
  repository: GitContext,
  logDir: string,
  id: string,
): Promise<SavedRun | undefined> {
  return readRecord(resolve(repository.root, logDir, id + RUN_SUFFIX), FORMAT);
}

export async function findRun(
  repository: GitContext,
  logDir: string,
  wanted: string,
): Promise<SavedRun> {
  const id = findRunId(await listRunIds(repository, logDir), wanted, "quad-review log");
  const run = await readRun(repository, logDir, id);
  if (run) return run;
  throw new UserError(`The run ${id} is no longer in ${logDir}.`, "Choose another.");
}
