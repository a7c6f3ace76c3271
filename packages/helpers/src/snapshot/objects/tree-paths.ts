import { MODES } from "../../git/modes.ts";
import { lastName, parentOf, type RawPath } from "../base/paths.ts";
import type { ObjectDatabase } from "./loose.ts";
import {
  EMPTY_TREE,
  isFolder,
  type NamedEntry,
  subtreeOf,
  Tree,
  type TreeEntry,
  writeTree,
} from "./tree.ts";

/** Looks up paths in a tree, reading each folder once. */
export function treeLookup(
  store: ObjectDatabase,
  top: string,
): (path: RawPath) => TreeEntry | undefined {
  const folders = new Map<RawPath, Tree>();
  function open(folder: RawPath): Tree {
    const tree = new Tree(store, folder === "" ? top : subtreeOf(find(folder)));
    folders.set(folder, tree);
    return tree;
  }
  function find(path: RawPath): TreeEntry | undefined {
    const folder = parentOf(path);
    return (folders.get(folder) ?? open(folder)).get(lastName(path));
  }
  return find;
}

/** What each path becomes; `undefined` removes it. */
export type TreeEdits = Map<RawPath, TreeEntry | undefined>;

export function editTree(store: ObjectDatabase, base: string, edits: TreeEdits): string {
  const tree = new Tree(store, base);
  const own: TreeEdits = new Map();
  const below = new Map<RawPath, TreeEdits>();
  for (const [path, entry] of edits) {
    const slash = path.indexOf("/");
    if (slash < 0) {
      own.set(path, entry);
    } else {
      const name = path.slice(0, slash);
      below.set(name, (below.get(name) ?? new Map()).set(path.slice(slash + 1), entry));
    }
  }
  for (const [name, inner] of below) {
    const entry = own.has(name) ? own.get(name) : tree.get(name);
    const id = editTree(store, subtreeOf(entry), inner);
    if (id !== EMPTY_TREE) own.set(name, { mode: MODES.tree, id });
    else if (isFolder(entry)) own.set(name, undefined);
  }
  const edited = [...own].flatMap(([name, entry]) => (entry ? { ...entry, name } : []));
  return writeTree(store, unedited(tree, own), edited);
}

function* unedited(tree: Tree, edits: TreeEdits): Generator<NamedEntry> {
  for (const entry of tree) if (!edits.has(entry.name)) yield entry;
}
