import { randomBytes } from "node:crypto";
import { readdir } from "node:fs/promises";
import { ignoreMissing, UsageError } from "@pugi/toolkit/errors";

/** Such as `20270101-064503738-9a66`, so that ids sort by time and are told apart by their end. */
export function newRunId(time: Date): string {
  const stamp = time.toISOString().replace(/[-:.Z]/g, "");
  return `${stamp.replace("T", "-")}-${randomBytes(2).toString("hex")}`;
}

/** The ids of a folder's files with this ending, newest first. */
export async function runIdsIn(folder: string, ending: string): Promise<string[]> {
  const names = (await readdir(folder).catch(ignoreMissing)) ?? [];
  return names
    .filter((name) => name.endsWith(ending))
    .map((name) => name.slice(0, -ending.length))
    .toSorted()
    .toReversed();
}

/** Takes an id, or enough of its end to tell it from the others. `lister` is what lists them. */
export function findRunId(ids: string[], wanted: string, lister: string): string {
  const [id, other] = ids.filter((each) => wanted !== "" && each.endsWith(wanted));
  if (id !== undefined && other === undefined) return id;
  const problem = id === undefined ? "There is no run" : "Several runs end in";
  throw new UsageError(`${problem} "${wanted}".`, `\`${lister}\` lists the saved runs.`);
}
