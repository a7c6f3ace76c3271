import { getOrCreate, memoize } from "@pugi/toolkit/maps";
import type { FileDiff, ViewedChange } from "../changes/file.ts";
import { type Hunk, isChanged, type Line } from "../helpers/diff/lines.ts";
import { isFileMode } from "../helpers/git/modes.ts";
import { withAncestors } from "../helpers/snapshot/base/paths.ts";
import { digest } from "../project.ts";

/** A hunk, or the one part of a change that has no hunks. */
interface Part {
  /** The same wherever the hunk moves to in its file. */
  key: string;
  hunk?: Hunk;
  /** How many of its changed lines have not been drawn. */
  undrawn: number;
}

interface FileParts {
  parts: Part[];
  /** The part of each changed line that has not been drawn. Removed lines have negative numbers. */
  undrawn: Map<number, Part>;
}

/** Which hunks have been on screen. That outlasts an edit to other hunks, and a change of scope. */
export class ViewedState {
  /** By path, the keys of the parts that were viewed. */
  readonly #viewed = new Map<string, Set<string>>();
  /** Files that the user wants to see again. */
  readonly #held = new Set<string>();
  readonly #partsOf = memoize(divide);

  /** A line that differs only in white space may be drawn once for both sides. */
  seeLine(file: FileDiff, line: Line): void {
    if (this.#held.has(file.path)) return;
    const { undrawn } = this.#partsOf(file);
    for (const number of [line.new ?? 0, -(line.old ?? 0)]) {
      const part = undrawn.get(number);
      undrawn.delete(number);
      if (part && --part.undrawn === 0) this.#add(file, [part]);
    }
  }

  /** The header is all that there is to see of a change without hunks, unless it is too large to show. */
  seeHeader(file: FileDiff): void {
    const isUnread = file.entry.standsFor !== undefined;
    if (file.hunkCount === 0 && !isUnread && !this.#held.has(file.path)) this.mark(file);
  }

  mark(file: FileDiff): void {
    this.#held.delete(file.path);
    this.#add(file, this.#partsOf(file).parts);
  }

  hold({ path }: FileDiff): void {
    this.#held.add(path);
    this.#viewed.delete(path);
  }

  isViewed(file: FileDiff): boolean {
    return this.#viewedParts(file).length === Math.max(1, file.hunkCount);
  }

  viewedHunks(file: FileDiff): Hunk[] {
    return this.#viewedParts(file).flatMap(({ hunk }) => hunk ?? []);
  }

  /** What can be marked as reviewed among the entries of one diff. */
  viewedChanges(files: FileDiff[]): ViewedChange[] {
    const unseen = files.filter((file) => file.entry.status === "deleted" && !this.isViewed(file));
    const gone = new Set(unseen.map(({ path }) => path));
    const emptied = new Set([...gone].flatMap(withAncestors));
    return files.flatMap((file) => {
      // To mark a file that took a folder's place, or the reverse, would mark the deletion as well.
      if (emptied.has(file.path) || withAncestors(file.path).some((name) => gone.has(name))) {
        return [];
      }
      if (this.isViewed(file)) return { file };
      const hunks = this.viewedHunks(file);
      return hunks.length > 0 && isDivisible(file) ? { file, hunks } : [];
    });
  }

  #viewedParts(file: FileDiff): Part[] {
    const keys = this.#viewed.get(file.path);
    return keys ? this.#partsOf(file).parts.filter(({ key }) => keys.has(key)) : [];
  }

  #add({ path }: FileDiff, parts: Part[]): void {
    const keys = getOrCreate(this.#viewed, path, () => new Set());
    for (const { key } of parts) keys.add(key);
  }
}

/** Whether its hunks are lines of the bytes that are stored, so that some can be applied alone. */
function isDivisible({ entry }: FileDiff): boolean {
  return !entry.encoded && isFileMode(entry.oldMode) && isFileMode(entry.newMode);
}

function divide(file: FileDiff): FileParts {
  const undrawn = new Map<number, Part>();
  if (file.hunkCount === 0) return { parts: [{ key: file.fingerprint, undrawn: 0 }], undrawn };
  const { oldPath, oldMode, newMode } = file.entry;
  const repeats = new Map<string, number>();
  const parts = file.hunks.map((hunk) => {
    const rows = hunk.lines.map((line) =>
      [!line.old, !line.new, line.lacksNewline, line.text].join(),
    );
    const content = digest([oldPath, oldMode, newMode, ...rows].join("\n"));
    repeats.set(content, (repeats.get(content) ?? 0) + 1);
    const changed = hunk.lines.filter(isChanged);
    const part = { key: `${content} ${repeats.get(content)}`, hunk, undrawn: changed.length };
    for (const line of changed) undrawn.set(line.new ?? -(line.old ?? 0), part);
    return part;
  });
  return { parts, undrawn };
}
