import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { readText } from "@pugi/toolkit/storage/files";
import { appendRecord, parseRecord, writeRecord } from "@pugi/toolkit/storage/records";
import { count } from "@pugi/toolkit/text/format";
import { findRunId, newRunId, runIdsIn } from "../helpers/runs/ids.ts";
import { EVENT_FORMAT, type RunEvent, type Started } from "./events.ts";
import { runsFolder } from "./places.ts";
import { applyEvent, beginRun, type Run } from "./run.ts";

const EXTENSION = ".jsonl";

function runFile(root: string, id: string): string {
  return join(runsFolder(root), id + EXTENSION);
}

export async function createRun(root: string, started: Started): Promise<Run> {
  const run = beginRun(newRunId(new Date(started.time)), started);
  await writeRecord(runFile(root, run.id), EVENT_FORMAT, started);
  return run;
}

export function appendEvent(root: string, id: string, event: RunEvent): Promise<void> {
  return appendRecord(runFile(root, id), EVENT_FORMAT, event);
}

/** `warn` hears of lines that had to be skipped. `undefined` means that the run was deleted. */
export async function readRun(
  root: string,
  id: string,
  warn: (text: string) => void = () => {},
): Promise<Run | undefined> {
  const path = runFile(root, id);
  const lines = (await readText(path))?.split("\n");
  if (!lines) return undefined;

  const records = lines.flatMap((line, index) =>
    line.trim() === "" ? [] : [parseRecord(`Line ${index + 1} of ${path}`, EVENT_FORMAT, line)],
  );
  const [first, ...events] = records.filter((record) => record !== undefined);
  if (first?.type !== "started") {
    throw new UserError(`The first line of ${path} is damaged.`, "Repair it or move it aside.");
  }
  const skipped = records.length - 1 - events.length;
  if (skipped > 0) warn(`Skipped ${count(skipped, "cut or damaged line")} of ${path}.`);

  const run = beginRun(id, first);
  for (const event of events) applyEvent(run, event);
  return run;
}

/** Newest first. */
export function runIds(root: string): Promise<string[]> {
  return runIdsIn(runsFolder(root), EXTENSION);
}

export async function resolveRunId(root: string, wanted: string): Promise<string> {
  return findRunId(await runIds(root), wanted, "plan-mode list");
}
