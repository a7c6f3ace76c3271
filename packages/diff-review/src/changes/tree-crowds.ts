import { childPath, type RawPath, shownPath } from "../helpers/snapshot/paths.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { EMPTY_TREE, MODES, Tree } from "../helpers/snapshot/tree-format.ts";
import { composeTree } from "../helpers/snapshot/trees.ts";
import { type Addition, findCrowds, MAX_NEW_FILES, totalOf } from "./crowds.ts";
import type { FileDiff } from "./file.ts";

interface Trees {
  base: string;
  head: string;
}

/** Takes the crowds of new files out of `head`, as git would list them all before its first patch. */
export async function withoutCrowds(
  store: Store,
  { base, head }: Trees,
  opened: ReadonlySet<string>,
): Promise<{ head: string; folders: FileDiff[] }> {
  function* additions(trees: Trees, folder = ""): Generator<Addition & { raw: RawPath }> {
    const [before, after] = [new Tree(store, trees.base), new Tree(store, trees.head)];
    const differing = after.namesDifferingFrom(before);
    for (const { name, mode, id } of after) {
      if (!differing.has(name)) continue;
      const raw = childPath(folder, name);
      const path = shownPath(raw);
      const old = before.get(name);
      if (mode !== MODES.tree) {
        if (!old || old.mode === MODES.tree) yield { raw, path, files: 1 };
      } else if (old?.mode === MODES.tree) {
        yield* additions({ base: old.id, head: id }, raw);
      } else if (opened.has(`${path}/`)) {
        yield* additions({ base: EMPTY_TREE, head: id }, raw);
      } else {
        yield { raw, path: `${path}/`, files: countFiles(store, id) };
      }
    }
  }

  const added = [...additions({ base, head })];
  const isFew = (removed: Addition[]): boolean =>
    totalOf(added) - totalOf(removed) <= MAX_NEW_FILES;
  // As many files as were removed may have been renamed, which only git can tell.
  if (isFew([]) || isFew([...additions({ base: head, head: base })])) return { head, folders: [] };

  const crowds = findCrowds(added, opened);
  const unread = added.filter(({ path }) => crowds.holds(path)).map(({ raw }) => raw);
  return { head: await composeTree(store, head, EMPTY_TREE, unread), folders: crowds.folders };
}

function countFiles(store: Store, tree: string): number {
  let files = 0;
  for (const { mode, id } of new Tree(store, tree)) {
    files += mode === MODES.tree ? countFiles(store, id) : 1;
  }
  return files;
}
