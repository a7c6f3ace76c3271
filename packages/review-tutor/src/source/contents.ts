// The code around a change: lines that its patches leave out, and files that it does not touch.

import { UserError } from "@pugi/toolkit/errors";
import { fileAt } from "../change/files.ts";
import type { ChangedFile, CodeLocation, Input, Tree } from "../change/input.ts";
import { hunksOf, withGapsShown } from "../change/lines.ts";
import { sideIn } from "../change/location.ts";
import { gapsOf } from "../helpers/diff/gaps.ts";
import { type Line, type Side, splitLines } from "../helpers/diff/lines.ts";
import { resolveCommits } from "../helpers/git/repository.ts";
import { git, GitError, gitList } from "../helpers/git/run.ts";
import type { SourceContext } from "./read.ts";

export interface Excerpt {
  lines: Line[];
  side: Side;
  /** The number of the last line that is known. */
  lastLine: number;
  isFromCheckout?: boolean;
}

const MAX_EXCERPT_LINES = 2000;

export class Contents {
  readonly #sources: SourceContext;
  #lastTree?: { key: string; tree: Promise<Tree | undefined> };
  /** Two versions of a file mostly share their old side. */
  #lastBlob?: { id: string; lines: Promise<string[] | undefined> };
  /** Many notes and findings can be on one file. */
  readonly #linesByFile = new WeakMap<ChangedFile, Line[]>();

  constructor(sources: SourceContext) {
    this.#sources = sources;
  }

  /** `undefined` for a pull request or a paste, and once git has pruned the file. */
  async oldLines({ oldBlob }: ChangedFile): Promise<string[] | undefined> {
    const { repository } = this.#sources;
    if (!repository || oldBlob === undefined) return undefined;
    if (this.#lastBlob?.id !== oldBlob) {
      const lines = git(repository, ["cat-file", "blob", oldBlob]).then(
        splitLines,
        (error: unknown) => {
          if (error instanceof GitError) return undefined;
          throw error;
        },
      );
      this.#lastBlob = { id: oldBlob, lines };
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
    return (await this.treeOf(input))?.paths ?? [];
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

  async treeOf(input: Input): Promise<Tree | undefined> {
    const { repository } = this.#sources;
    const wanted = input.head ?? input.base ?? "";
    const [own, checkedOut] = repository ? await resolveCommits(repository, [wanted, "HEAD"]) : [];
    const key = own ?? `${wanted} ${checkedOut}`;
    if (this.#lastTree?.key !== key) {
      this.#lastTree = { key, tree: this.#findTree(input, own, checkedOut) };
    }
    return this.#lastTree.tree;
  }

  async #findTree(input: Input, own?: string, checkedOut?: string): Promise<Tree | undefined> {
    if (own === undefined && input.kind === "pull-request") {
      const { readHeadTree } = await import("./pull-request.ts");
      // A saved pull request still opens with no network.
      const tree = await readHeadTree(this.#sources, input).catch(() => undefined);
      if (tree) return tree;
    }
    const { repository } = this.#sources;
    const id = own ?? checkedOut;
    if (!repository || id === undefined) return undefined;
    return {
      paths: await gitList(repository, ["ls-tree", "-r", "-z", "--name-only", id]),
      read: (path) => git(repository, ["cat-file", "blob", `${id}:${path}`]),
      isOwn: id === own,
    };
  }

  async #read(input: Input, path: string, cited: Side): Promise<Omit<Excerpt, "lastLine">> {
    const file = fileAt(input, path);
    const side = file ? sideIn(file, cited) : "new";
    const found = await this.treeOf(input);
    // Git would also take other spellings of a path, which no list of secret files knows.
    const tree = found?.paths.includes(path) ? found : undefined;
    const hasOwnCopy = tree?.isOwn && input.kind === "pull-request" && side === "new";
    if (file && !hasOwnCopy) return { side, lines: await this.linesOfSide(file, side) };

    if (!tree) throw new UserError(`${path} is not in this change or its commit.`, "");
    const texts = splitLines(await tree.read(path));
    if (texts.some((text) => text.includes("\0"))) throw new UserError(`${path} is binary.`, "");
    const lines = texts.map((text, index) => ({ text, old: index + 1, new: index + 1 }));
    return { side, lines, isFromCheckout: !tree.isOwn };
  }
}
