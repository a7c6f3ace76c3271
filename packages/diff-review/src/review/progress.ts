import type { FileDiff } from "../changes/file.ts";
import type { Source } from "../changes/source.ts";
import { withAncestors } from "../helpers/snapshot/base/paths.ts";

interface ViewedFile {
  source: Source;
  file: FileDiff;
}

/** Which files have been on screen, and in what state. It outlasts a refresh or a change of scope. */
export class ViewedState {
  readonly #toMark = new Map<string, ViewedFile>();
  /** What was seen in a scope that marks nothing. One name can be listed twice there. */
  readonly #elsewhere = new Map<string, FileDiff[]>();
  /** Files that the user wants to see again. */
  readonly #held = new Set<string>();
  readonly #listed = new WeakMap<Source, Promise<FileDiff[]>>();

  /** Takes note of all the files of a source, seen or not. */
  expect(source: Source, files: Promise<FileDiff[]>): void {
    this.#listed.set(source, files);
  }

  see(source: Source, file: FileDiff): void {
    if (!isReviewable(file) || this.#held.has(file.path)) return;
    if (source.markReviewed) this.#toMark.set(file.path, { source, file });
    else this.#elsewhere.set(file.path, [file, ...(this.#elsewhere.get(file.path) ?? [])]);
  }

  isViewed(source: Source, file: FileDiff): boolean {
    const isSame = (seen?: FileDiff): boolean =>
      seen !== undefined && (seen === file || seen.fingerprint === file.fingerprint);
    if (source.markReviewed) return isSame(this.#toMark.get(file.path)?.file);
    return this.#elsewhere.get(file.path)?.some(isSame) ?? false;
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
    let marked = 0;
    for (const source of new Set(sightings.map((sighting) => sighting.source))) {
      const own = sightings.filter((sighting) => sighting.source === source);
      const listed = (await this.#listed.get(source)) ?? [];
      const unseen = listed.filter((file) => !this.isViewed(source, file));
      const seen = own.map(({ file }) => file);
      const files = withoutDisplacing(seen, unseen);
      await source.markReviewed?.(files);
      marked += files.length;
    }
    return marked;
  }
}

export function isReviewable(file: FileDiff): boolean {
  return file.entry.patch !== "";
}

/** To mark a file that took a folder's place, or the reverse, would mark the deletion as well. */
function withoutDisplacing(seen: FileDiff[], unseen: FileDiff[]): FileDiff[] {
  const gone = unseen.filter(({ entry }) => entry.status === "deleted").map(({ path }) => path);
  const [files, folders] = [new Set(gone), new Set(gone.flatMap(withAncestors))];
  return seen.filter(
    ({ path }) => !folders.has(path) && !withAncestors(path).some((name) => files.has(name)),
  );
}
