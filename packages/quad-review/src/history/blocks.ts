import { diffArrays } from "diff";
import { type Hunk, parseHunks } from "../helpers/git/patch.ts";

/** Changed lines with no unchanged line between them. */
export interface Block {
  /** Where it starts on the new side. */
  line: number;
  removed: string[];
  added: string[];
}

/** Past this many differing lines, a block is a rewrite and is left whole. */
const MAX_ALIGNED_LINES = 400;

export function blocksOfPatch(patch: string): Block[] {
  return blocksOf(parseHunks(patch));
}

/** The blocks that `git diff -w -U0` would show for these hunks. */
export function blocksOf(hunks: Hunk[]): Block[] {
  return hunks.flatMap(splitAtContext).flatMap(dropRespaced);
}

function splitAtContext({ newStart, lines }: Hunk): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let line = newStart;
  for (const text of lines) {
    if (text.startsWith("\\")) continue;
    if (text.startsWith(" ")) {
      open = undefined;
      line++;
      continue;
    }
    if (!open) blocks.push((open = { line, removed: [], added: [] }));
    if (text.startsWith("+")) {
      open.added.push(text.slice(1));
      line++;
    } else {
      open.removed.push(text.slice(1));
    }
  }
  return blocks;
}

/** Splits a block around the lines that differ only in white space. */
function dropRespaced(block: Block): Block[] {
  if (block.removed.length === 0 || block.added.length === 0) return [block];
  const squeeze = (text: string) => text.replace(/\s+/g, "");
  const parts = diffArrays(block.removed.map(squeeze), block.added.map(squeeze), {
    maxEditLength: MAX_ALIGNED_LINES,
  });
  if (!parts) return [block];
  let [old, now] = [0, 0];
  const lines = parts.flatMap(({ added, removed, count }) => {
    const [from, to] = [old, now];
    if (!added) old += count;
    if (!removed) now += count;
    if (removed) return block.removed.slice(from, old).map((text) => `-${text}`);
    return block.added.slice(to, now).map((text) => `${added ? "+" : " "}${text}`);
  });
  return splitAtContext({ newStart: block.line, lines } as Hunk);
}
