import type { Repository } from "../../../helpers/git/repository.ts";
import { readCache, writeCache } from "./cache.ts";
import type { Step } from "./timeline.ts";

/** Each path is stored once and referred to by its index, which halves the time to load. */
interface Stored {
  paths: string[];
  steps: (Omit<Step, "paths"> & { paths: number[] })[];
}

const KEY = "timeline";

/** The steps that earlier runs have seen, by commit id. */
export function loadSteps(repository: Repository): Promise<Map<string, Step>> {
  return readCache(repository, KEY, ({ paths, steps }: Stored) =>
    steps.map((step) => {
      // A schema would copy each of a hundred thousand steps.
      if (![step.commit, step.parent, step.title].every((text) => typeof text === "string")) {
        throw new TypeError("not a step");
      }
      const named = step.paths.map((index) => paths[index] ?? "");
      return [step.commit, Object.assign(step, { paths: named })];
    }),
  );
}

export function saveSteps(repository: Repository, known: Map<string, Step>): Promise<void> {
  const paths = [...new Set([...known.values()].flatMap((step) => step.paths))];
  const indexes = new Map(paths.map((path, index) => [path, index]));
  const steps = [...known.values()].map((step) => ({
    ...step,
    paths: step.paths.map((path) => indexes.get(path) ?? 0),
  }));
  return writeCache(repository, KEY, { paths, steps } satisfies Stored);
}
