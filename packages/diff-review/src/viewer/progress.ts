import type { FileDiff } from "../changes/file.ts";
import type { Source } from "../changes/source.ts";

interface Sighting {
  source: Source;
  file: FileDiff;
}

/** Which files have been on screen, and in what state. It outlasts a refresh or a change of scope. */
export class Progress {
  readonly #toMark = new Map<string, Sighting>();
  readonly #elsewhere = new Map<string, Sighting>();
  /** Files that the user wants to see again. */
  readonly #held = new Set<string>();

  see(source: Source, file: FileDiff): void {
    if (isReviewable(file) && !this.#held.has(file.path)) {
      this.#sightings(source).set(file.path, { source, file });
    }
  }

  isViewed(source: Source, file: FileDiff): boolean {
    return this.#sightings(source).get(file.path)?.file.entry.patch === file.entry.patch;
  }

  viewedCount(source: Source, files: FileDiff[]): number {
    return files.filter((file) => this.isViewed(source, file)).length;
  }

  toggle(source: Source, file: FileDiff): void {
    if (this.isViewed(source, file)) {
      this.#held.add(file.path);
      this.#toMark.delete(file.path);
      this.#elsewhere.delete(file.path);
    } else {
      this.#held.delete(file.path);
      this.see(source, file);
    }
  }

  /** Returns the number of files that it marked. */
  async markReviewed(): Promise<number> {
    const sightings = [...this.#toMark.values()];
    for (const source of new Set(sightings.map((sighting) => sighting.source))) {
      const own = sightings.filter((sighting) => sighting.source === source);
      await source.markReviewed?.(own.map(({ file }) => file));
    }
    return sightings.length;
  }

  #sightings(source: Source): Map<string, Sighting> {
    return source.markReviewed ? this.#toMark : this.#elsewhere;
  }
}

export function isReviewable(file: FileDiff): boolean {
  return file.entry.patch !== "";
}
