import type { Repository } from "../../../helpers/git/repository.ts";
import { readCache, writeCache } from "./cache.ts";
import type { LogEntry } from "./timeline.ts";

/** Each path is stored once and referred to by its index, which halves the time to load. */
interface Stored {
  paths: string[];
  steps: (Omit<LogEntry, "paths"> & { paths: number[] })[];
}

const KEY = "timeline";

/** The entries that earlier runs have seen, by commit id. */
export function loadEntries(repository: Repository): Promise<Map<string, LogEntry>> {
  return readCache(repository, KEY, ({ paths, steps: entries }: Stored) =>
    entries.map((entry) => {
      // A schema would copy each of a hundred thousand entries.
      if (![entry.commit, entry.parent, entry.title].every((text) => typeof text === "string")) {
        throw new TypeError("not an entry");
      }
      const named = entry.paths.map((index) => paths[index] ?? "");
      return [entry.commit, Object.assign(entry, { paths: named })];
    }),
  );
}

export function saveEntries(repository: Repository, known: Map<string, LogEntry>): Promise<void> {
  const paths = [...new Set([...known.values()].flatMap((entry) => entry.paths))];
  const indexes = new Map(paths.map((path, index) => [path, index]));
  const entries = [...known.values()].map((entry) => ({
    ...entry,
    paths: entry.paths.map((path) => indexes.get(path) ?? 0),
  }));
  return writeCache(repository, KEY, { paths, steps: entries } satisfies Stored);
}
