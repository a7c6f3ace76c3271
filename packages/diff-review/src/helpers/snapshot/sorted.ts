// Generated copy of packages/helpers/src/snapshot/sorted.ts. Edit that file and run `pnpm sync`.
import type { RawPath } from "./paths.ts";

/** The first index, up to `length`, that is not too low. Those that are must all come first. */
export function bisect(length: number, isTooLow: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isTooLow(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A `-z` listing in git's order, searched in place: a string for each name would cost far more. */
export class SortedList {
  readonly #text: string;
  readonly #nameOffset: number;
  readonly #starts = [0];

  /** Each record's name begins at `nameOffset`. */
  constructor(listing: Buffer, nameOffset = 0) {
    this.#text = listing.toString("latin1");
    this.#nameOffset = nameOffset;
    for (let end = this.#text.indexOf("\0"); end >= 0; end = this.#text.indexOf("\0", end + 1)) {
      this.#starts.push(end + 1);
    }
  }

  get length(): number {
    return this.#starts.length - 1;
  }

  /** Empty past the end. */
  record(index: number): string {
    return this.#text.slice(this.#starts[index], (this.#starts[index + 1] ?? 0) - 1);
  }

  name(index: number): RawPath {
    return this.record(index).slice(this.#nameOffset);
  }

  indexFrom(least: RawPath): number {
    return bisect(this.length, (index) => this.name(index) < least);
  }

  has(name: RawPath): boolean {
    return this.name(this.indexFrom(name)) === name;
  }

  hasPrefix(prefix: RawPath): boolean {
    return this.length > 0 && this.name(this.indexFrom(prefix)).startsWith(prefix);
  }
}
