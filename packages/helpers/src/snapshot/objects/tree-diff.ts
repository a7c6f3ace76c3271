import { childPath, type RawPath } from "../base/paths.ts";
import type { ObjectDatabase } from "./loose.ts";
import { treeLookup } from "./tree-paths.ts";
import { fileOf, isFolder, subtreeOf, Tree } from "./tree.ts";

/** The files and links that differ between two trees. */
export function differingFiles(store: ObjectDatabase, one: string, other: string): RawPath[] {
  return [...compareTrees(store, one, other)]
    .filter(({ isFile }) => isFile)
    .map(({ path }) => path);
}

/** Says whether two trees differ at a path. */
export function differenceTest(
  store: ObjectDatabase,
  one: string,
  other: string,
): (path: RawPath) => boolean {
  const [inOne, inOther] = [treeLookup(store, one), treeLookup(store, other)];
  return (path) => {
    const [first, second] = [inOne(path), inOther(path)];
    return first?.id !== second?.id || first?.mode !== second?.mode;
  };
}

/** Yields folders as well as files. */
export function* compareTrees(
  store: ObjectDatabase,
  oneTree: string,
  otherTree: string,
  { folder = "", everything = false } = {},
): Generator<{ path: RawPath; isFile: boolean }> {
  if (oneTree === otherTree && !everything) return;
  const trees = [new Tree(store, oneTree), new Tree(store, otherTree)] as const;
  const names = everything
    ? new Set([...trees[0], ...trees[1]].map(({ name }) => name))
    : trees[0].namesDifferingFrom(trees[1]);
  for (const name of names) {
    const entries = trees.map((tree) => tree.get(name));
    const [one, other] = entries;
    const path = childPath(folder, name);
    yield { path, isFile: entries.some(fileOf) };
    if (entries.some(isFolder)) {
      yield* compareTrees(store, subtreeOf(one), subtreeOf(other), { folder: path, everything });
    }
  }
}
