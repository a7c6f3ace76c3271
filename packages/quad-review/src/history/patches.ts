import { parseRawPatch } from "../helpers/git/patch.ts";
import { type GitPlace, literalPath } from "../helpers/git/run.ts";
import { type Block, blocksOfPatch } from "./blocks.ts";
import { gitRecords, SEPARATOR } from "./git-records.ts";
import type { Touch } from "./lineage.ts";

export interface PastPatch extends Touch {
  /** What the commit did to each followed file, by the file's path in the change. */
  blocks: Map<string, Block[]>;
}

const DIFF_TREE = [
  "diff-tree",
  "--stdin",
  "--no-commit-id",
  "-r",
  "--root",
  "--raw",
  "-z",
  "--patch",
  "-U0",
  "-M",
  "--text",
];

/** The commits' patches in their order, one in memory at a time. */
export async function* readPatches(
  place: GitPlace,
  touches: Touch[],
  deadline?: AbortSignal,
): AsyncGenerator<PastPatch> {
  if (touches.length === 0) return;
  // Git copies a line that names no commit to its output.
  const input = touches
    .map(({ step }) => `${step.commit} ${step.parent}`.trim() + `\n${SEPARATOR}\n`)
    .join("");
  const args = [...DIFF_TREE, "--", ...pathsIn(touches).map(literalPath)];
  let index = 0;
  for await (const record of gitRecords(place, args, { input, deadline })) {
    const touch = touches[index++];
    if (!touch) continue;
    const blocks = new Map<string, Block[]>();
    for (const { path, patch } of parseRawPatch(record.subarray(index === 1 ? 0 : 1))) {
      const name = touch.names.get(path);
      if (name !== undefined) blocks.set(name, blocksOfPatch(patch));
    }
    yield { ...touch, blocks };
  }
}

function pathsIn(touches: Touch[]): string[] {
  const paths = touches.flatMap(({ step, names }) => [
    ...names.keys(),
    ...(step.renames ?? []).filter(([path]) => names.has(path)).flat(),
  ]);
  return [...new Set(paths)];
}
