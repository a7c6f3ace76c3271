import type { Block } from "./blocks.ts";

export type Grams = Map<string, number>;
export interface Edit extends Block {
  file: string;
  lost: Grams;
  gained: Grams;
}

const TOKEN = /[\p{L}\p{N}_$]+|[^\s,;'"`]/gu;

export function toEdit(file: string, block: Block): Edit {
  const [before, after] = [trigrams(block.removed), trigrams(block.added)];
  return { ...block, file, lost: minus(before, after), gained: minus(after, before) };
}

function trigrams(lines: string[]): Grams {
  const tokens = lines.join("\n").match(TOKEN) ?? [];
  const grams: Grams = new Map();
  for (let index = 0; index < tokens.length; index++) {
    const gram = tokens.slice(Math.max(0, index - 1), index + 2).join(" ");
    grams.set(gram, (grams.get(gram) ?? 0) + 1);
  }
  return grams;
}

function minus(one: Grams, other: Grams): Grams {
  const left = [...one].map(([gram, times]) => [gram, times - (other.get(gram) ?? 0)] as const);
  return new Map(left.filter(([, times]) => times > 0));
}

export function sizeOf({ lost, gained }: Edit): number {
  return [...lost.values(), ...gained.values()].reduce((sum, times) => sum + times, 0);
}

export function mirrored(ours: Edit, theirs: Edit): number {
  return shared(ours.lost, theirs.gained) + shared(ours.gained, theirs.lost);
}

function shared(one: Grams, other: Grams): number {
  let sum = 0;
  for (const [gram, times] of other) sum += Math.min(times, one.get(gram) ?? 0);
  return sum;
}
