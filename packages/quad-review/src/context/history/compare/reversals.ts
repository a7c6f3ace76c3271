import type { RelatedCommit } from "../log/follow-files.ts";
import { type PatchSummary, Patch, type Patches } from "../text/edits.ts";
import { factsOf } from "./commit-facts.ts";
import { type Excerpt, excerpt } from "./excerpt.ts";
import { passesPrefilter } from "./prefilter.ts";
import { type Rating, rate } from "./rating.ts";

/** A past commit that the change undoes. */
export interface Reversal {
  related: RelatedCommit;
  rating: Rating;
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

  /** False when `find` would find nothing in the patches that these summaries were made from. */
  mayUndo(related: RelatedCommit, past: Map<string, PatchSummary>): boolean {
    const facts = factsOf(related);
    return facts !== undefined && passesPrefilter(this.#sharedFiles(past), facts);
  }

  find(related: RelatedCommit, past: Patches): Reversal | undefined {
    const facts = factsOf(related);
    const files = this.#sharedFiles(past);
    if (!facts || !passesPrefilter(files, facts)) return undefined;
    const found = rate(files, facts, this.#everyEdit);
    return found && { related, rating: found, excerpt: excerpt(files, found.view) };
  }

  #sharedFiles<Theirs>(past: Map<string, Theirs>): { path: string; ours: Patch; theirs: Theirs }[] {
    return [...past].flatMap(([path, theirs]) => {
      const ours = this.#change.get(path);
      return ours ? [{ path, ours, theirs }] : [];
    });
  }
}
