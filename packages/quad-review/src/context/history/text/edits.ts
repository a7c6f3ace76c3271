import type { PatchHunk } from "../../../helpers/git/patch.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { codeOf } from "./code.ts";
import { type Delta, difference, sum } from "./delta.ts";
import { codeTrigrams, namesIn, tokensOf, verbatimTrigrams, weightedLines } from "./features.ts";

/** A way of seeing what a block changes. */
export type View = keyof typeof VIEWS;

const VIEWS = {
  /** The tokens of the code, wherever in the file it stands and however it is wrapped. */
  code: ({ removed, added }: Edit) => difference(codeTrigrams(removed), codeTrigrams(added)),
  /** Whole lines of code, which are recognised among any amount of other change. */
  lines: ({ removed, added }: Edit) => difference(weightedLines(removed), weightedLines(added)),
  /** All of the text between its neighbours, so order, punctuation and comments count too. */
  inPlace: ({ block: { above, removed, added, below } }: Edit) =>
    difference(
      verbatimTrigrams([above, removed, below].flat().join("\n")),
      verbatimTrigrams([above, added, below].flat().join("\n")),
    ),
};

const MAX_LINES_BETWEEN_NEIGHBOURS = 3;

export interface Tokens {
  removed: string[];
  added: string[];
}

/** A block, ready to be compared. A view is worked out when it is first asked for. */
export class Edit {
  readonly block: Block;
  /** The code on each side, without comments and imports. */
  readonly removed: string;
  readonly added: string;
  readonly #deltas: Partial<Record<View, Delta>> = {};
  #tokens?: Tokens;

  constructor(block: Block, path: string) {
    this.block = block;
    this.removed = codeOf(block.removed, path);
    this.added = codeOf(block.added, path);
  }

  delta(view: View): Delta {
    return (this.#deltas[view] ??= VIEWS[view](this));
  }

  /** Of all its text, comments and imports included. */
  get tokens(): Tokens {
    const { removed, added } = this.block;
    return (this.#tokens ??= {
      removed: tokensOf(removed.join("\n")),
      added: tokensOf(added.join("\n")),
    });
  }
}

/** A patch's net effect on one file, in the two views that are enough to rule it out. */
export interface PatchSummary {
  code: Delta;
  lines: Delta;
}

/** Edits that were made together, such as those of one commit to one file. */
export class Patch implements PatchSummary {
  readonly edits: Edit[];
  readonly #deltas: Partial<Record<View, Delta>> = {};
  #groups?: Patch[];
  #newNames?: Set<string>;

  constructor(edits: Edit[]) {
    this.edits = edits;
  }

  /** The net effect, in which code that merely moved has cancelled out. */
  delta(view: View): Delta {
    return (this.#deltas[view] ??= sum(this.edits.map((edit) => edit.delta(view))));
  }

  get code(): Delta {
    return this.delta("code");
  }

  get lines(): Delta {
    return this.delta("lines");
  }

  /** Its edits, with those that stand close together as one patch. */
  get groups(): Patch[] {
    return (this.#groups ??= groupNeighbours(this.edits).map((edits) => new Patch(edits)));
  }

  /** The names that an edit adds without also removing them. */
  get newNames(): Set<string> {
    return (this.#newNames ??= new Set(this.edits.flatMap(namesAddedBy)));
  }
}

/** Patches by the path that each file has in the change. */
export type Patches = Map<string, Patch>;

/** A file in which only white space changed has no patch. */
export function toPatches(files: { path: string; hunks: PatchHunk[] }[]): Patches {
  const patches: Patches = new Map();
  for (const { path, hunks } of files) {
    const edits = blocksOf(hunks).map((block) => new Edit(block, path));
    if (edits.length > 0) patches.set(path, new Patch(edits));
  }
  return patches;
}

function groupNeighbours(edits: Edit[]): Edit[][] {
  const groups: Edit[][] = [];
  let end = -Infinity;
  for (const edit of edits) {
    if (edit.block.line - end > MAX_LINES_BETWEEN_NEIGHBOURS) groups.push([]);
    groups.at(-1)?.push(edit);
    end = edit.block.line + edit.block.added.length;
  }
  return groups;
}

function namesAddedBy({ removed, added }: Edit): string[] {
  const old = new Set(namesIn(removed));
  return namesIn(added).filter((name) => !old.has(name));
}
