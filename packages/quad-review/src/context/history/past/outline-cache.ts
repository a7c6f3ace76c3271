import pMap from "p-map";
import type { Repository } from "../../../helpers/git/repository.ts";
import { sum } from "../text/delta.ts";
import type { Outline, Patches } from "../text/edits.ts";
import { readCache, writeCache } from "./cache.ts";
import type { Touch } from "./lineage.ts";

interface FileOutlines {
  /** By `commit:path`. */
  outlines: Map<string, Outline>;
  unsaved: number;
}

/** Reading fewer patches of a file than this is quicker than a trip to the cache. */
const WORTH_CACHING = 16;
const PARALLEL_FILES = 8;
const NOTHING: Outline = { code: sum([]), lines: sum([]) };

/**
 * Outlines of the past patches to busy files. Nearly all of a search goes into reading patches, and
 * an outline says whether one has to be read again.
 */
export class OutlineCache {
  readonly #repository: Repository;
  /** By the path that each file has in the change. */
  readonly #files = new Map<string, FileOutlines>();

  private constructor(repository: Repository) {
    this.#repository = repository;
  }

  static async load(repository: Repository, touches: Touch[]): Promise<OutlineCache> {
    const cache = new OutlineCache(repository);
    const counts = new Map<string, number>();
    for (const { names } of touches) {
      for (const path of names.values()) counts.set(path, (counts.get(path) ?? 0) + 1);
    }
    const busy = [...counts].filter(([, count]) => count >= WORTH_CACHING);
    await pMap(busy, ([path]) => cache.#loadFile(path), { concurrency: PARALLEL_FILES });
    return cache;
  }

  /** A commit's outlines by path, if those of all its followed files are known. */
  get({ step, names }: Touch): Map<string, Outline> | undefined {
    const found = new Map<string, Outline>();
    for (const [pathThen, path] of names) {
      const outline = this.#files.get(path)?.outlines.get(`${step.commit}:${pathThen}`);
      if (!outline) return undefined;
      found.set(path, outline);
    }
    return found;
  }

  add({ step, names }: Touch, patches: Patches): void {
    for (const [pathThen, path] of names) {
      const file = this.#files.get(path);
      const revision = `${step.commit}:${pathThen}`;
      if (!file || file.outlines.has(revision)) continue;
      const { code, lines } = patches.get(path) ?? NOTHING;
      file.outlines.set(revision, { code, lines });
      file.unsaved++;
    }
  }

  async save(): Promise<void> {
    for (const [path, { outlines, unsaved }] of this.#files) {
      if (unsaved >= WORTH_CACHING) await writeCache(this.#repository, keyOf(path), [...outlines]);
    }
  }

  async #loadFile(path: string): Promise<void> {
    const outlines = await readCache(this.#repository, keyOf(path), checked);
    this.#files.set(path, { outlines, unsaved: 0 });
  }
}

function keyOf(path: string): string {
  return `outlines:${path}`;
}

function checked(stored: [string, Outline][]): [string, Outline][] {
  for (const [, { code, lines }] of stored) {
    const bags = [code.lost, code.gained, lines.lost, lines.gained];
    if (!bags.every(Array.isArray)) throw new TypeError("not an outline");
  }
  return stored;
}
