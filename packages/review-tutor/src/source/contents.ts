// The code around a change: lines that its patches leave out, and files that it does not touch.

import { UserError } from "@pugi/toolkit/errors";
import { fileAt } from "../change/files.ts";
import type { ChangedFile, CodeLocation, Input } from "../change/input.ts";
import { hunksOf, withGapsShown } from "../change/lines.ts";
import { sideIn } from "../change/location.ts";
import { gapsOf } from "../helpers/diff/gaps.ts";
import { type Line, type Side, splitLines } from "../helpers/diff/lines.ts";
import { type Repository, resolveCommits } from "../helpers/git/repository.ts";
import { git, GitError, gitList } from "../helpers/git/run.ts";

export interface Excerpt {
  lines: Line[];
  side: Side;
  /** The number of the last line that is known. */
  lastLine: number;
  /** Set when the lines come from the checkout's HEAD, as the change's own commit is not here. */
  isFromCheckout?: boolean;
}

const MAX_EXCERPT_LINES = 2000;

export class Contents {
  readonly #repository: Repository | undefined;
  /** The files of the commit that was last asked for. */
  #listing?: { id: string; paths: Promise<string[]> };
  /** Two versions of a file mostly share their old side. */
  #lastBlob?: { id: string; lines: Promise<string[] | undefined> };
  /** Many notes and findings can be on one file. */
  readonly #linesByFile = new WeakMap<ChangedFile, Line[]>();

  constructor(repository: Repository | undefined) {
    this.#repository = repository;
  }

  /** `undefined` for a pull request or a paste, and once git has pruned the file. */
  async oldLines({ oldBlob }: ChangedFile): Promise<string[] | undefined> {
    if (oldBlob === undefined) return undefined;
    if (this.#lastBlob?.id !== oldBlob) {
      this.#lastBlob = { id: oldBlob, lines: this.#readBlob(oldBlob) };
    }
    return this.#lastBlob.lines;
  }

  /** All of one side of a file where that can be had, and else the lines of its hunks. */
  async linesOfSide(file: ChangedFile, side: Side): Promise<Line[]> {
    let lines = this.#linesByFile.get(file);
    if (!lines) {
      const [hunks, old = []] = [hunksOf(file), await this.oldLines(file)];
      lines = withGapsShown(hunks, gapsOf(hunks), old).flatMap((hunk) => hunk.lines);
      this.#linesByFile.set(file, lines);
    }
    return lines.filter((line) => line[side] !== undefined);
  }

  /** Every file of the repository as of this change. */
  async paths(input: Input): Promise<string[]> {
    return this.#list((await this.commitOf(input)).id);
  }

  /** The lines at a location and `margin` more on each side. Past the end, the last ones. */
  async excerpt(input: Input, { path, lines }: CodeLocation, margin: number): Promise<Excerpt> {
    const whole = await this.#read(input, path, lines?.side ?? "new");
    const numberOf = (line?: Line): number => line?.[whole.side] ?? 0;
    const lastLine = numberOf(whole.lines.at(-1));
    const first = Math.min(lines?.start ?? 1, lastLine) - margin;
    const last = (lines?.end ?? 1) + margin;
    const near = whole.lines.filter((line) => numberOf(line) >= first && numberOf(line) <= last);
    return { ...whole, lines: near.slice(0, MAX_EXCERPT_LINES), lastLine };
  }

  /** The commit that has the files which the change left alone. */
  async commitOf({ head, base }: Input): Promise<{ id?: string; isOwn: boolean }> {
    if (!this.#repository) return { isOwn: false };
    const [own, checkedOut] = await resolveCommits(this.#repository, [head ?? base ?? "", "HEAD"]);
    return { id: own ?? checkedOut, isOwn: own !== undefined };
  }

  async #read(input: Input, path: string, cited: Side): Promise<Omit<Excerpt, "lastLine">> {
    const file = fileAt(input, path);
    const side = file ? sideIn(file, cited) : "new";
    const { id, isOwn } = await this.commitOf(input);
    const hasOwnCopy = isOwn && input.kind === "pull-request" && side === "new";
    if (file && !hasOwnCopy) return { side, lines: await this.linesOfSide(file, side) };

    // Git would also take other spellings of a path, which no list of secret files knows.
    const isListed = (await this.#list(id)).includes(path);
    const texts = isListed ? await this.#readBlob(`${id}:${path}`) : undefined;
    if (!texts) throw new UserError(`${path} is not in this change or its commit.`, "");
    if (texts.some((text) => text.includes("\0"))) throw new UserError(`${path} is binary.`, "");
    const lines = texts.map((text, index) => ({ text, old: index + 1, new: index + 1 }));
    return { side, lines, isFromCheckout: !isOwn };
  }

  async #list(id: string | undefined): Promise<string[]> {
    if (!this.#repository || id === undefined) return [];
    if (this.#listing?.id !== id) {
      const paths = gitList(this.#repository, ["ls-tree", "-r", "-z", "--name-only", id]);
      this.#listing = { id, paths };
    }
    return this.#listing.paths;
  }

  async #readBlob(name: string): Promise<string[] | undefined> {
    if (!this.#repository) return undefined;
    try {
      return splitLines(await git(this.#repository, ["cat-file", "blob", name]));
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }
}
