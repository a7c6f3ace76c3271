// Generated copy of packages/helpers/src/snapshot/rules/check-ignore.ts. Edit that file and run `pnpm sync`.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { GitError } from "../../git/run.ts";
import type { RawPath } from "../base/paths.ts";
import type { Checkout } from "./checkout.ts";

// With the index, git would compare every path with every tracked name.
const ARGS = ["check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching"];
/** The file, line and text of the deciding rule, and then the path. */
const FIELDS_PER_ANSWER = 4;

/** One git process that says, for as long as a walk lasts, which paths the ignore rules match. */
export class IgnoreChecker {
  readonly #checkout: Checkout;
  readonly #git: ChildProcessWithoutNullStreams;
  readonly #output: AsyncIterator<string, undefined>;
  readonly #closed: Promise<unknown>;
  #stderr = "";

  constructor(checkout: Checkout) {
    this.#checkout = checkout;
    this.#git = checkout.start(ARGS);
    this.#closed = new Promise((resolve) => this.#git.on("close", resolve));
    this.#git.on("error", (error) => (this.#stderr += error.message));
    this.#git.stderr.setEncoding("utf8").on("data", (text: string) => (this.#stderr += text));
    // A git that has ended is noticed by its output.
    this.#git.stdin.on("error", () => {});
    this.#output = this.#git.stdout.setEncoding("latin1")[Symbol.asyncIterator]();
  }

  /** Takes paths from the top of the checkout, one batch at a time. */
  async check(paths: RawPath[]): Promise<boolean[]> {
    // The dot keeps a leading colon from being read as pathspec magic.
    this.#git.stdin.write(paths.map((path) => `./${path}\0`).join(""), "latin1");
    const fields = await this.#checkout.withDeadline("check-ignore", (signal) => {
      signal.addEventListener("abort", () => this.close());
      return this.#read(paths.length * FIELDS_PER_ANSWER);
    });
    return paths.map((_, index) => /^[^!]/.test(fields[index * FIELDS_PER_ANSWER + 2] ?? ""));
  }

  close(): void {
    this.#git.kill();
    this.#git.stdout.destroy();
  }

  async #read(count: number): Promise<string[]> {
    const fields: string[] = [];
    let unfinished = "";
    while (fields.length < count) {
      const { done, value } = await this.#output.next();
      if (done) {
        await this.#closed;
        throw new GitError(ARGS, this.#stderr);
      }
      const pieces = (unfinished + value).split("\0");
      unfinished = pieces.pop() ?? "";
      for (const piece of pieces) fields.push(piece);
    }
    return fields;
  }
}
