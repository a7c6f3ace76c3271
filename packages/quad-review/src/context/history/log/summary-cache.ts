import pMap from "p-map";
import type { Repository } from "../../../helpers/git/repository.ts";
import { sum } from "../text/delta.ts";
import type { PatchSummary, Patches } from "../text/edits.ts";
import { readCache, writeCache } from "./cache.ts";
import type { RelatedCommit } from "./follow-files.ts";

interface FileSummaries {
  /** By `commit:path`. */
  summaries: Map<string, PatchSummary>;
  unsaved: number;
}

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
      if (unsaved >= WORTH_CACHING) await writeCache(this.#repository, keyOf(path), [...summaries]);
    }
  }

  async #loadFile(path: string): Promise<void> {
    const summaries = await readCache(this.#repository, keyOf(path), checked);
    this.#files.set(path, { summaries, unsaved: 0 });
  }
}

function keyOf(path: string): string {
  return `outlines:${path}`;
}

function checked(stored: [string, PatchSummary][]): [string, PatchSummary][] {
  for (const [, { code, lines }] of stored) {
    const multisets = [code.lost, code.gained, lines.lost, lines.gained];
    if (!multisets.every(Array.isArray)) throw new TypeError("not a summary");
  }
  return stored;
}
