import { gitBytes, gitStream, literalPath } from "../helpers/git/run.ts";
import { displayPath, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { composeTree } from "../helpers/snapshot/capture.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { readIgnored } from "./ignored.ts";
import { SnapshotView } from "./snapshot-view.ts";
import { changedFiles, type Span } from "./timeline.ts";

export interface TreePair {
  from: string;
  to: string;
}

export interface LineCount {
  added: number;
  removed: number;
}

// A larger file counts as binary, so that a preview never waits for its lines to be compared.
const SETTINGS = ["-c", "core.bigFileThreshold=8m", "-c", "core.quotePath=false"];
const DIFF_TREE = [
  ...SETTINGS,
  "diff-tree",
  "-r",
  "--no-renames",
  "--no-ext-diff",
  "--no-textconv",
];

/** The span's trees, less the files that were ignored lately, so that no rule's coming or going exposes a secret. */
export async function drawableTrees(
  store: Store,
  span: Span,
): Promise<TreePair & { withheld: RawPath[] }> {
  const { from, to } = span;
  const [{ lately }, end] = [await readIgnored(store, from), new SnapshotView(store, to)];
  const isIgnored = (path: RawPath) => lately(path) || end.isIgnored(path);
  const withheld = changedFiles(store, span)?.filter(isIgnored) ?? [];
  const tree =
    withheld.length > 0 ? await composeTree(store, to.tree, from.tree, withheld) : to.tree;
  return { from: from.tree, to: tree, withheld };
}

/** Binary files have no entry. */
export async function countLines(
  store: Store,
  { from, to }: TreePair,
): Promise<Map<RawPath, LineCount>> {
  if (from === to) return new Map();
  const output = await gitBytes(store, [...DIFF_TREE, "--numstat", "-z", from, to]);
  const rows = output.toString("latin1").matchAll(/(?<=^|\0)(\d+)\t(\d+)\t([^\0]+)/g);
  return new Map(
    [...rows].map(([, added, removed, path = ""]) => [
      path,
      { added: Number(added), removed: Number(removed) },
    ]),
  );
}

/** The lines of a patch, not yet safe to print. One that is cut short ends in a line that says so. */
export async function readPatch(
  store: Store,
  { from, to }: TreePair,
  { path, maxBytes }: { path?: RawPath; maxBytes: number },
): Promise<string[]> {
  const only = path === undefined ? [] : [literalPath(displayPath(path))];
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of gitStream(store, [...DIFF_TREE, "--patch", from, to, "--", ...only])) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  const lines = Buffer.concat(chunks).toString().split("\n").slice(0, -1);
  return size > maxBytes ? [...lines, "… the rest of this diff is too long to show"] : lines;
}
