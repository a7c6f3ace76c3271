import type { Touch } from "../past/lineage.ts";
import { type Outline, Patch, type Patches } from "../text/edits.ts";
import { type Excerpt, excerpt } from "./excerpt.ts";
import { type Grade, grade } from "./grade.ts";
import { passesSieve } from "./sieve.ts";
import { standingOf } from "./standing.ts";

/** A past commit that the change undoes. */
export interface Reversal {
  touch: Touch;
  grade: Grade;
  excerpt: Excerpt;
}

/** Sets one change against any number of past commits. */
export class ReversalFinder {
  readonly #change: Patches;
  readonly #everyEdit: Patch;

  constructor(change: Patches) {
    this.#change = change;
    this.#everyEdit = new Patch([...change.values()].flatMap(({ edits }) => edits));
  }

  /** False when `find` would find nothing in the patches that these outlines were made from. */
  mayUndo(touch: Touch, past: Map<string, Outline>): boolean {
    const standing = standingOf(touch);
    return standing !== undefined && passesSieve(this.#sharedFiles(past), standing);
  }

  find(touch: Touch, past: Patches): Reversal | undefined {
    const standing = standingOf(touch);
    const files = this.#sharedFiles(past);
    if (!standing || !passesSieve(files, standing)) return undefined;
    const found = grade(files, standing, this.#everyEdit);
    return found && { touch, grade: found, excerpt: excerpt(files, found.view) };
  }

  #sharedFiles<Theirs>(past: Map<string, Theirs>): { path: string; ours: Patch; theirs: Theirs }[] {
    return [...past].flatMap(([path, theirs]) => {
      const ours = this.#change.get(path);
      return ours ? [{ path, ours, theirs }] : [];
    });
  }
}
