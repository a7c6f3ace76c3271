import { MODES } from "../helpers/git/modes.ts";
import { readablePath } from "../helpers/git/patch.ts";
import { childPath, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { composeTree } from "../helpers/snapshot/capture.ts";
import { EMPTY_TREE, Tree } from "../helpers/snapshot/objects/tree.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import type { FileDiff } from "./file.ts";
import { type Addition, findLargeFolders, MAX_NEW_FILES, totalOf } from "./large-folders.ts";
import { LongListError } from "./patch-stream.ts";
import { isWithin, type LimitedComparison, readDiff, type ReadOptions } from "./read.ts";

interface Trees {
  base: string;
  head: string;
}

interface TreeAddition extends Addition {
  raw: RawPath;
}

/** Compares two checkpoints. In these no file is untracked, so any new folder may be left unread. */
export async function readTrees(
  store: Store,
  trees: LimitedComparison,
  options?: ReadOptions,
): Promise<FileDiff[]> {
  if (!options) return readDiff(store, trees);
  try {
    // To look for large folders takes longer than to read an ordinary change.
    return await readDiff(store, trees, { ...options, maxFiles: MAX_NEW_FILES });
  } catch (error) {
    if (!(error instanceof LongListError)) throw error;
    return readWithoutLargeFolders(store, trees, options);
  }
}

async function readWithoutLargeFolders(
  store: Store,
  { base, head, paths }: LimitedComparison,
  options: ReadOptions,
): Promise<FileDiff[]> {
  const { opened } = options;
  const added = [...additions(store, { base, head }, opened)].filter(({ path }) =>
    isWithin(path, paths),
  );
  const removed = [...additions(store, { base: head, head: base }, opened)];
  // As many files as were removed may have been renamed, which only git can tell.
  const largeFolders = findLargeFolders(
    totalOf(added) - totalOf(removed) > MAX_NEW_FILES ? added : [],
    opened,
  );
  const unread = new Map<string | undefined, RawPath[]>(
    largeFolders.folders.map(({ path }) => [path, []]),
  );
  for (const { path, raw } of added) unread.get(largeFolders.folderOf(path))?.push(raw);
  const thinned = await composeTree(store, head, EMPTY_TREE, [...unread.values()].flat());
  return [
    ...(await readDiff(store, { base, head: thinned, paths }, options)),
    ...largeFolders.folders.map((folder) =>
      folder.withEntry({ ...folder.entry, standsFor: unread.get(folder.path) }),
    ),
  ];
}

/** What only `head` has. A new folder is one addition, unless the user has opened it. */
function* additions(
  store: Store,
  { base, head }: Trees,
  opened: ReadonlySet<string>,
  folder: RawPath = "",
): Generator<TreeAddition> {
  const [before, after] = [new Tree(store, base), new Tree(store, head)];
  for (const { name, mode, id } of after) {
    const old = before.get(name);
    if (old?.id === id) continue;
    const raw = childPath(folder, name);
    const path = readablePath(raw);
    const oldFolder = old?.mode === MODES.tree ? old.id : undefined;
    if (mode !== MODES.tree) {
      if (!old || oldFolder) yield { raw, path, files: 1 };
    } else if (oldFolder || opened.has(`${path}/`)) {
      yield* additions(store, { base: oldFolder ?? EMPTY_TREE, head: id }, opened, raw);
    } else {
      yield { raw, path: `${path}/`, files: countFiles(store, id) };
    }
  }
}

function countFiles(store: Store, tree: string): number {
  let files = 0;
  for (const { mode, id } of new Tree(store, tree)) {
    files += mode === MODES.tree ? countFiles(store, id) : 1;
  }
  return files;
}
