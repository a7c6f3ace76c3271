import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { gitProgram } from "@pugi/toolkit/find-program";
import { gitEnvironment } from "@pugi/toolkit/git-environment";
import { gitBytes, type GitOptions } from "../../git/run.ts";
import { type RawPath, displayPath } from "../base/paths.ts";
import { isRepositoryTop, type Store } from "../store/store.ts";

/** The user's repository or one inside it, or a plain folder, as git sees it. */
export class Checkout {
  /** From the top of the worktree. */
  readonly top: RawPath;
  readonly folder: string;
  readonly isRepository: boolean;
  readonly #deadlineMs: number;
  readonly #env: Record<string, string>;

  constructor(store: Store, top: RawPath) {
    this.top = top;
    this.folder = join(store.worktree, displayPath(top));
    this.#deadlineMs = store.limits.gitDeadlineMs;
    this.isRepository = isRepositoryTop(this.folder);
    // A plain folder borrows the store's repository, whose index is empty.
    const borrowed = { GIT_DIR: store.gitDir, GIT_WORK_TREE: this.folder };
    this.#env = this.isRepository ? {} : borrowed;
  }

  /** What this checkout calls a path of the worktree. */
  nameOf(path: RawPath): RawPath {
    return this.top === "" ? path : path.slice(this.top.length + 1);
  }

  git(args: string[], options?: GitOptions): Promise<Buffer> {
    return this.withDeadline(args.join(" "), (signal) => {
      return gitBytes({ root: this.folder, signal }, args, { ...options, env: this.#env });
    });
  }

  /** The names in the index, in git's order, each ending in a NUL. */
  listTracked(): Promise<Buffer> {
    return this.git(["ls-files", "-z"]);
  }

  /** A git to talk to. The caller ends it. */
  start(args: string[]): ChildProcessWithoutNullStreams {
    const env = { ...gitEnvironment(), ...this.#env };
    return spawn(gitProgram(), ["-c", "core.fsmonitor=false", ...args], { cwd: this.folder, env });
  }

  async withDeadline<Result>(
    command: string,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), this.#deadlineMs);
    try {
      return await work(deadline.signal);
    } catch (cause) {
      if (!deadline.signal.aborted) throw cause;
      throw new UserError(
        `git ${command} gave no answer in ${this.#deadlineMs / 1000} s.`,
        `Check that git works in ${this.folder}.`,
        { cause },
      );
    } finally {
      clearTimeout(timer);
    }
  }
}
