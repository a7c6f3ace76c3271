import pMap from "p-map";
import type { Repository } from "../../../helpers/git/repository.ts";
import { openCache } from "../../../store/cache.ts";
import { sum } from "../text/delta.ts";
import type { PatchSummary, Patches } from "../text/edits.ts";
import type { RelatedCommit } from "./follow-files.ts";

interface FileSummaries {
  /** By `commit:path`. */
  summaries: Map<string, PatchSummary>;
  unsaved: number;
}

/** Raise this when features are derived in another way. */
const VERSION = 2;
/** Reading fewer patches of a file than this is quicker than a trip to the cache. */
const WORTH_CACHING = 16;
const PARALLEL_FILES = 8;
const NOTHING: PatchSummary = { code: sum([]), lines: sum([]) };

/**
 * Summaries of the past patches to busy files. Nearly all of a search goes into reading patches, and
 * a summary says whether one has to be read again.
 */
export class SummaryCache {
  readonly #repository: Repository;
  readonly #cache = openCache("history");
  /** By the path that each file has in the change. */
  readonly #files = new Map<string, FileSummaries>();

  private constructor(repository: Repository) {
    this.#repository = repository;
  }

  static async load(repository: Repository, commits: RelatedCommit[]): Promise<SummaryCache> {
    const cache = new SummaryCache(repository);
    const counts = new Map<string, number>();
    for (const { names } of commits) {
      for (const path of names.values()) counts.set(path, (counts.get(path) ?? 0) + 1);
    }
    const busy = [...counts].filter(([, count]) => count >= WORTH_CACHING);
    await pMap(busy, ([path]) => cache.#loadFile(path), { concurrency: PARALLEL_FILES });
    return cache;
  }

  /** A commit's summaries by path, if those of all its followed files are known. */
  get({ entry, names }: RelatedCommit): Map<string, PatchSummary> | undefined {
    const found = new Map<string, PatchSummary>();
    for (const [pathThen, path] of names) {
      const summary = this.#files.get(path)?.summaries.get(`${entry.commit}:${pathThen}`);
      if (!summary) return undefined;
      found.set(path, summary);
    }
    return found;
  }

  add({ entry, names }: RelatedCommit, patches: Patches): void {
    for (const [pathThen, path] of names) {
      const file = this.#files.get(path);
      const revision = `${entry.commit}:${pathThen}`;
      if (!file || file.summaries.has(revision)) continue;
      const { code, lines } = patches.get(path) ?? NOTHING;
      file.summaries.set(revision, { code, lines });
      file.unsaved++;
    }
  }

  async save(): Promise<void> {
    for (const [path, { summaries, unsaved }] of this.#files) {
      if (unsaved < WORTH_CACHING) continue;
      await this.#cache.write(summariesKey(this.#repository, path), [...summaries]);
    }
  }

  async #loadFile(path: string): Promise<void> {
    const stored = await this.#cache.read(summariesKey(this.#repository, path), {
      parse: (entries: [string, PatchSummary][]) => entries,
    });
    this.#files.set(path, { summaries: new Map(stored), unsaved: 0 });
  }
}

export function summariesKey({ commonDir }: Repository, path: string): unknown {
  return ["summaries", VERSION, commonDir, path];
}
