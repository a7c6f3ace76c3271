import { squeeze } from "@pugi/toolkit/text/format";
import { diffArrays } from "diff";
import type { PatchHunk } from "../../../helpers/git/patch.ts";

/** Changed lines with no unchanged line between them. */
export interface Block {
  /** Where it starts on the new side. */
  line: number;
  removed: string[];
  added: string[];
  /** The unchanged lines next to it, up to `CONTEXT_LINES` on each side. */
  above: string[];
  below: string[];
}

export const CONTEXT_LINES = 2;

/** Aligning takes the square of this. A hunk that differs in more lines keeps git's alignment. */
const MAX_REALIGNED_LINES = 500;

/** The blocks that `git diff -w` would show for these hunks. */
export function blocksOf(hunks: PatchHunk[]): Block[] {
  return hunks.flatMap(({ newStart, lines }) => {
    const content = lines.filter((line) => !line.startsWith("\\"));
    return splitAtContext(ignoreSpacing(content), newStart);
  });
}

/** Compares a hunk's two sides again, so that a line which was only respaced becomes context. */
function ignoreSpacing(lines: string[]): string[] {
  if (!hasRespacedLine(lines)) return lines;
  const before = lines.filter((line) => !line.startsWith("+"));
  const after = lines.filter((line) => !line.startsWith("-"));
  const parts = diffArrays(before.map(contentOf), after.map(contentOf), {
    maxEditLength: MAX_REALIGNED_LINES,
  });
  if (!parts) return lines;
  return parts.flatMap(({ added, removed, count }) => {
    const old = added ? [] : before.splice(0, count);
    if (removed) return withSign("-", old);
    return withSign(added ? "+" : " ", after.splice(0, count));
  });
}

function hasRespacedLine(lines: string[]): boolean {
  const removed = new Set(lines.filter((line) => line.startsWith("-")).map(contentOf));
  return (
    removed.size > 0 && lines.some((line) => line.startsWith("+") && removed.has(contentOf(line)))
  );
}

function contentOf(line: string): string {
  return squeeze(line.slice(1));
}

function withSign(sign: string, lines: string[]): string[] {
  return lines.map((line) => sign + line.slice(1));
}

function splitAtContext(lines: string[], start: number): Block[] {
  const blocks: Block[] = [];
  let unchanged: string[] = [];
  let line = start;
  for (const signed of lines) {
    const [sign, text] = [signed.charAt(0), signed.slice(1)];
    let block = blocks.at(-1);
    if (sign === "+" || sign === "-") {
      if (!block || unchanged.length > 0) {
        block = { line, removed: [], added: [], above: unchanged.slice(-CONTEXT_LINES), below: [] };
        blocks.push(block);
        unchanged = [];
      }
      (sign === "+" ? block.added : block.removed).push(text);
    } else {
      unchanged.push(text);
      if (unchanged.length <= CONTEXT_LINES) block?.below.push(text);
    }
    if (sign !== "-") line++;
  }
  return blocks;
}
