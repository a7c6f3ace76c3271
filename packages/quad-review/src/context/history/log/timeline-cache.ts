import type { Repository } from "../../../helpers/git/repository.ts";
import { openCache } from "../../../store/cache.ts";
import type { LogEntry } from "./entry.ts";

/** Each path is stored once and referred to by its index, which halves the time to load. */
interface Stored {
  paths: string[];
  steps: (Omit<LogEntry, "paths"> & { paths: number[] })[];
}

/** Raise this when the stored shape changes, or how titles are read. */
const VERSION = 2;

export function timelineKey({ commonDir }: Repository): unknown {
  return ["timeline", VERSION, commonDir];
}

/** The entries that earlier runs have seen, by commit id. */
export async function loadEntries(repository: Repository): Promise<Map<string, LogEntry>> {
  return new Map(await openCache("history").read(timelineKey(repository), { parse }));
}

export function saveEntries(repository: Repository, known: Map<string, LogEntry>): Promise<void> {
  const paths = [...new Set([...known.values()].flatMap((entry) => entry.paths))];
  const indexes = new Map(paths.map((path, index) => [path, index]));
  const steps = [...known.values()].map((entry) => ({
    ...entry,
    paths: entry.paths.map((path) => indexes.get(path) ?? 0),
  }));
  return openCache("history").write(timelineKey(repository), { paths, steps } satisfies Stored);
}

/** The checksum and the version vouch for the shape. A schema would copy 100,000 entries. */
function parse({ paths, steps }: Stored): [string, LogEntry][] {
  return steps.map((entry) => {
    const named = entry.paths.map((index) => paths[index] ?? "");
    return [entry.commit, Object.assign(entry, { paths: named })];
  });
}
