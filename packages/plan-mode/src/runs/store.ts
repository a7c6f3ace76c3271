import { randomBytes } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing, UserError } from "@pugi/host/errors";
import { readText } from "@pugi/host/storage/files";
import { appendRecord, parseRecord, writeRecord } from "@pugi/host/storage/records";
import { count } from "@pugi/host/text/count";
import { EVENT_FORMAT, type RunEvent, type Started } from "./events.ts";
import { runsFolder } from "./places.ts";
import { applyEvent, beginRun, type Run } from "./run.ts";

const EXTENSION = ".jsonl";

function runFile(root: string, id: string): string {
  return join(runsFolder(root), id + EXTENSION);
}

export async function createRun(root: string, started: Started): Promise<Run> {
  const [day = "", clock = ""] = new Date(started.time).toISOString().split("T");
  const id = [day, clock].map((part) => part.replace(/\D/g, "")).join("-");
  const run = beginRun(`${id}-${randomBytes(2).toString("hex")}`, started);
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
export async function runIds(root: string): Promise<string[]> {
  const names = (await readdir(runsFolder(root)).catch(ignoreMissing)) ?? [];
  return names
    .filter((name) => name.endsWith(EXTENSION))
    .map((name) => name.slice(0, -EXTENSION.length))
    .toSorted()
    .toReversed();
}

/** Takes an id, or enough of its end to tell it from the others. */
export async function resolveRunId(root: string, wanted: string): Promise<string> {
  const [id, other] = (await runIds(root)).filter((each) => each.endsWith(wanted));
  if (id !== undefined && other === undefined) return id;
  const problem = id === undefined ? "There is no run" : "Several runs end in";
  throw new UserError(`${problem} ${wanted}.`, "Take an id from the list of runs.");
}
