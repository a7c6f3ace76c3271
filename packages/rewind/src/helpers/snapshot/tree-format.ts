// Generated copy of packages/helpers/src/snapshot/tree-format.ts. Edit that file and run `pnpm sync`.
import { constants } from "node:fs";
import { type ObjectPlace, readLoose, writeObject } from "./objects.ts";
import type { RawPath } from "./paths.ts";

export const MODES = { file: "100644", executable: "100755", link: "120000", tree: "40000" };
export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

export interface TreeEntry {
  /** One of `MODES`. */
  mode: string;
  id: string;
}

export type Tree = Map<RawPath, TreeEntry>;

const ID_BYTES = 20;

/** Git's mode for a file or link with this `st_mode`. */
export function gitMode(mode: number): string {
  if ((mode & constants.S_IFMT) === constants.S_IFLNK) return MODES.link;
  return mode & constants.S_IXUSR ? MODES.executable : MODES.file;
}

export function writeTree(store: ObjectPlace, tree: Tree): string {
  const rows = [...tree].map(([name, { mode, id }]) => ({
    // Git sorts a folder as if its name ended in a slash.
    key: mode === MODES.tree ? `${name}/` : name,
    label: `${mode} ${name}\0`,
    id,
  }));
  rows.sort((one, other) => (one.key < other.key ? -1 : 1));

  const content = Buffer.alloc(rows.reduce((sum, row) => sum + row.label.length + ID_BYTES, 0));
  let offset = 0;
  for (const { label, id } of rows) {
    offset += content.write(label, offset, "latin1");
    offset += content.write(id, offset, "hex");
  }
  return writeObject(store, "tree", content);
}

export function readTree(store: ObjectPlace, id: string): Tree {
  const tree: Tree = new Map();
  if (id === EMPTY_TREE) return tree;
  const content = readLoose(store, id);
  for (let offset = 0; offset < content.length;) {
    const nameStart = content.indexOf(" ", offset) + 1;
    const idStart = content.indexOf(0, nameStart) + 1;
    tree.set(content.toString("latin1", nameStart, idStart - 1), {
      mode: content.toString("latin1", offset, nameStart - 1),
      id: content.toString("hex", idStart, idStart + ID_BYTES),
    });
    offset = idStart + ID_BYTES;
  }
  return tree;
}
