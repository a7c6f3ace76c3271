import type { Checkout } from "./checkout.ts";
import { IgnoreJudge } from "./ignores.ts";
import type { RawPath } from "./paths.ts";
import type { Seeds } from "./seeds.ts";
import { firstFrom } from "./sorted.ts";

/** Which paths of one checkout are tracked and which are ignored. Close it after use. */
export class Rules {
  seeds: Seeds | undefined;
  readonly #checkout: Checkout;
  #tracked: RawPath[] | undefined;
  #judge: IgnoreJudge | undefined;

  constructor(checkout: Checkout) {
    this.#checkout = checkout;
  }

  /**
   * Until this is called nothing counts as tracked. That errs only towards leaving a path out, so
   * the index of a large repository is read just when a path is about to be left out.
   */
  async loadIndex(names?: Buffer): Promise<void> {
    if (this.#tracked) return;
    const listing = names ?? (await this.#checkout.listTracked());
    this.#tracked = listing.toString("latin1").split("\0").slice(0, -1);
  }

  get trackedCount(): number {
    return this.#tracked?.length ?? 0;
  }

  isTracked(path: RawPath): boolean {
    const name = this.#inCheckout(path);
    return firstFrom(this.#tracked ?? [], name) === name;
  }

  holdsTracked(folder: RawPath): boolean {
    const prefix = this.#inCheckout(`${folder}/`);
    return firstFrom(this.#tracked ?? [], prefix)?.startsWith(prefix) ?? false;
  }

  /** Those of the paths that are ignored, and neither are nor hold a tracked file. */
  async findIgnored(paths: RawPath[]): Promise<Set<RawPath>> {
    const isUntracked = (path: RawPath) => !this.isTracked(path) && !this.holdsTracked(path);
    const asked = paths.filter(isUntracked);
    if (asked.length === 0) return new Set();

    this.#judge ??= new IgnoreJudge(this.#checkout);
    const verdicts = await this.#judge.judge(asked.map((path) => this.#inCheckout(path)));
    const matched = asked.filter((_, index) => verdicts[index]);
    if (matched.length > 0) await this.loadIndex();
    return new Set(matched.filter(isUntracked));
  }

  close(): void {
    this.#judge?.close();
  }

  #inCheckout(path: RawPath): RawPath {
    const { top } = this.#checkout;
    return top === "" ? path : path.slice(top.length + 1);
  }
}
