// Generated copy of packages/helpers/src/snapshot/rules/rules.ts. Edit that file and run `pnpm sync`.
import { childPath, type RawPath } from "../base/paths.ts";
import { SortedList } from "../base/sorted.ts";
import { IgnoreChecker } from "./check-ignore.ts";
import type { Checkout } from "./checkout.ts";

/** Which paths of one checkout are tracked and which are ignored. Close it after use. */
export class PathRules {
  readonly #checkout: Checkout;
  #tracked: SortedList | undefined;
  #checker: IgnoreChecker | undefined;

  constructor(checkout: Checkout) {
    this.#checkout = checkout;
  }

  /**
   * Until this is called nothing counts as tracked. That errs only towards leaving a path out, so
   * the index of a large repository is read just when a path is about to be left out.
   */
  async loadIndex(names?: Buffer): Promise<void> {
    this.#tracked ??= new SortedList(names ?? (await this.#checkout.listTracked()));
  }

  isTracked(path: RawPath): boolean {
    return this.#tracked?.has(this.#checkout.nameOf(path)) ?? false;
  }

  holdsTracked(folder: RawPath): boolean {
    return this.#tracked?.hasPrefix(this.#checkout.nameOf(childPath(folder, ""))) ?? false;
  }

  /** Those of the paths that are ignored, and neither are nor hold a tracked file. */
  async findIgnored(paths: RawPath[]): Promise<Set<RawPath>> {
    const isUntracked = (path: RawPath) => !this.isTracked(path) && !this.holdsTracked(path);
    const asked = paths.filter(isUntracked);
    if (asked.length === 0) return new Set();

    this.#checker ??= new IgnoreChecker(this.#checkout);
    const answers = await this.#checker.check(asked.map((path) => this.#checkout.nameOf(path)));
    const matched = asked.filter((_, index) => answers[index]);
    if (matched.length > 0) await this.loadIndex();
    return new Set(matched.filter(isUntracked));
  }

  close(): void {
    this.#checker?.close();
  }
}
