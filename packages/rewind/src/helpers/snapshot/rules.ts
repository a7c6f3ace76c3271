// Generated copy of packages/helpers/src/snapshot/rules.ts. Edit that file and run `pnpm sync`.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Checkout } from "./checkout.ts";
import type { RawPath } from "./paths.ts";
import { firstFrom } from "./sorted.ts";

/** Which paths of one checkout are tracked and which are ignored. Git is the judge of both. */
export class Rules {
  readonly #checkout: Checkout;
  #loading: Promise<void> | undefined;
  #tracked: RawPath[] = [];
  #batch: { paths: RawPath[]; ignored: Promise<Set<RawPath>> } | undefined;

  constructor(checkout: Checkout) {
    this.#checkout = checkout;
  }

  /** Must settle before `isTracked` or `holdsTracked` is asked. Most sweeps need neither. */
  load(names?: Buffer): Promise<void> {
    this.#loading ??= (async () => {
      const listing = names ?? (await this.#checkout.listTracked());
      this.#tracked = listing.toString("latin1").split("\0").slice(0, -1);
    })();
    return this.#loading;
  }

  isTracked(path: RawPath): boolean {
    const name = this.#inCheckout(path);
    return firstFrom(this.#tracked, name) === name;
  }

  holdsTracked(folder: RawPath): boolean {
    const prefix = folder === "" ? "" : this.#inCheckout(`${folder}/`);
    return firstFrom(this.#tracked, prefix)?.startsWith(prefix) ?? false;
  }

  /** Those of the paths that are untracked and ignored. Calls made together share one git process. */
  async findIgnored(paths: RawPath[]): Promise<Set<RawPath>> {
    await this.load();
    const untracked = paths.filter((path) => !this.isTracked(path) && !this.holdsTracked(path));
    if (untracked.length === 0) return new Set();

    this.#batch ??= { paths: [], ignored: nextTurn().then(() => this.#askGit()) };
    for (const path of untracked) this.#batch.paths.push(path);
    const ignored = await this.#batch.ignored;
    return new Set(untracked.filter((path) => ignored.has(this.#question(path))));
  }

  async #askGit(): Promise<Set<RawPath>> {
    const questions = this.#batch?.paths.map((path) => `${this.#question(path)}\0`) ?? [];
    this.#batch = undefined;
    // With the index, git would compare every path with every tracked name.
    const output = await this.#checkout.git(["check-ignore", "--no-index", "--stdin", "-z"], {
      input: Buffer.from(questions.join(""), "latin1"),
      answers: [1],
    });
    return new Set(output.toString("latin1").split("\0"));
  }

  /** The dot keeps a leading colon from being read as pathspec magic. */
  #question(path: RawPath): RawPath {
    return `./${this.#inCheckout(path)}`;
  }

  #inCheckout(path: RawPath): RawPath {
    const { top } = this.#checkout;
    return top === "" ? path : path.slice(top.length + 1);
  }
}
