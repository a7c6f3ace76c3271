import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { appendRecord, readJsonLines, writeRecord } from "@pugi/toolkit/storage/records";
import { count } from "@pugi/toolkit/text/format";
import { newRunId, runIdsIn } from "../helpers/runs/ids.ts";
import { EVENT_FORMAT, type RunEvent, type StartedEvent } from "./events.ts";
import { runsFolder } from "./paths.ts";
import { applyEvent, beginRun, type PlanRun } from "./run.ts";

const EXTENSION = ".jsonl";

function runFile(root: string, id: string): string {
  return join(runsFolder(root), id + EXTENSION);
}

export async function createRun(root: string, started: StartedEvent): Promise<PlanRun> {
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
): Promise<PlanRun | undefined> {
  const path = runFile(root, id);
  if (!existsSync(path)) return undefined;
  const { records, faults } = await readJsonLines(path, EVENT_FORMAT);
  const unreadable = faults.find(({ kind }) => kind !== "torn");
  if (unreadable) throw unreadable.error;
  const [first, ...events] = records;
  if (first?.type !== "started") {
    throw new UserError(`The first line of ${path} is damaged.`, "Repair it or move it aside.");
  }
  if (faults[0]) warn(`Skipped ${count(faults.length, "cut or damaged line")} of ${path}.`);

  const run = beginRun(id, first);
  for (const event of events) applyEvent(run, event);
  return run;
}

/** Newest first. */
export function runIds(root: string): Promise<string[]> {
  return runIdsIn(runsFolder(root), EXTENSION);
}
