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

/** Names in git's order, each ending in a NUL, searched in place: a string for each costs far more. */
export class SortedList {
  readonly #text: string;
  readonly #starts = [0];

  constructor(listing: Buffer) {
    this.#text = listing.toString("latin1");
    for (let end = this.#text.indexOf("\0"); end >= 0; end = this.#text.indexOf("\0", end + 1)) {
      this.#starts.push(end + 1);
    }
  }

  get length(): number {
    return this.#starts.length - 1;
  }

  indexOf(name: RawPath): number | undefined {
    const index = this.#indexFrom(name);
    return this.#at(index) === name ? index : undefined;
  }

  has(name: RawPath): boolean {
    return this.indexOf(name) !== undefined;
  }

  hasPrefix(prefix: RawPath): boolean {
    return this.#at(this.#indexFrom(prefix))?.startsWith(prefix) ?? false;
  }

  #at(index: number): RawPath | undefined {
    const next = this.#starts[index + 1];
    return next === undefined ? undefined : this.#text.slice(this.#starts[index], next - 1);
  }

  #indexFrom(least: RawPath): number {
    return bisect(this.length, (index) => (this.#at(index) ?? "") < least);
  }
}
