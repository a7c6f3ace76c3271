// Generated copy of packages/helpers/src/snapshot/objects/tree.ts. Edit that file and run `pnpm sync`.
import { constants } from "node:fs";
import { MODES } from "../../git/modes.ts";
import { GrowingBuffer } from "../base/growing-buffer.ts";
import type { RawPath } from "../base/paths.ts";
import { bisect } from "../base/sorted.ts";
import { type ObjectDatabase, writeObject } from "./loose.ts";
import { readObject } from "./packs.ts";

export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

export interface TreeEntry {
  /** One of `MODES`. */
  mode: string;
  id: string;
}

export interface NamedEntry extends TreeEntry {
  name: RawPath;
}

const ID_BYTES = 20;

export function isFolder(item: TreeEntry | undefined): boolean {
  return item?.mode === MODES.tree;
}

/** `undefined` for a folder. */
export function fileOf<Entry extends TreeEntry>(entry: Entry | undefined): Entry | undefined {
  return isFolder(entry) ? undefined : entry;
}

/** The tree of a folder. Anything else has an empty one. */
export function subtreeOf(entry: TreeEntry | undefined): string {
  return entry?.mode === MODES.tree ? entry.id : EMPTY_TREE;
}

/** Git's mode for a file or link with this `st_mode`. */
export function gitMode(mode: number): string {
  if ((mode & constants.S_IFMT) === constants.S_IFLNK) return MODES.link;
  return mode & constants.S_IXUSR ? MODES.executable : MODES.file;
}

/** A git tree, read in place: a folder can have 100,000 entries, of which few are wanted. */
export class Tree {
  readonly #content: Buffer;
  /** Where each entry begins, and then where the last one ends. */
  readonly #starts = [0];

  constructor(store: ObjectDatabase, id: string) {
    this.#content = id === EMPTY_TREE ? Buffer.alloc(0) : readObject(store, id);
    for (let offset = 0; offset < this.#content.length;) {
      offset = this.#content.indexOf(0, offset) + 1 + ID_BYTES;
      this.#starts.push(offset);
    }
  }

  get(name: RawPath): NamedEntry | undefined {
    for (const key of [name, `${name}/`]) {
      const index = bisect(this.#length, (probe) => this.#key(probe) < key);
      const entry = index < this.#length ? this.#at(index) : undefined;
      if (entry?.name === name) return entry;
    }
    return undefined;
  }

  *[Symbol.iterator](): Generator<NamedEntry> {
    for (let index = 0; index < this.#length; index++) yield this.#at(index);
  }

  /** The names that only one of the two has, or that they give another mode or id. */
  namesDifferingFrom(other: Tree): Set<RawPath> {
    const names = new Set<RawPath>();
    let [mine, theirs] = [0, 0];
    while (mine < this.#length && theirs < other.#length) {
      if (this.#record(mine) === other.#record(theirs)) {
        mine++;
        theirs++;
      } else if (this.#key(mine) < other.#key(theirs)) {
        names.add(this.#at(mine++).name);
      } else {
        names.add(other.#at(theirs++).name);
      }
    }
    while (mine < this.#length) names.add(this.#at(mine++).name);
    while (theirs < other.#length) names.add(other.#at(theirs++).name);
    return names;
  }

  get #length(): number {
    return this.#starts.length - 1;
  }

  #record(index: number): string {
    return this.#content.toString("latin1", this.#starts[index], this.#starts[index + 1]);
  }

  #key(index: number): string {
    return sortKey(this.#at(index));
  }

  #at(index: number): NamedEntry {
    const start = this.#starts[index] ?? 0;
    const nameStart = this.#content.indexOf(" ", start) + 1;
    const idStart = (this.#starts[index + 1] ?? 0) - ID_BYTES;
    return {
      mode: this.#content.toString("latin1", start, nameStart - 1),
      name: this.#content.toString("latin1", nameStart, idStart - 1),
      id: this.#content.toString("hex", idStart, idStart + ID_BYTES),
    };
  }
}

/** `inOrder` is already in git's order, so a large folder is never held as objects. */
export function writeTree(
  store: ObjectDatabase,
  inOrder: Iterable<NamedEntry>,
  others: NamedEntry[],
): string {
  const content = new GrowingBuffer();
  for (const { mode, name, id } of merge(inOrder, others)) {
    content.append(Buffer.from(`${mode} ${name}\0`, "latin1"));
    content.append(Buffer.from(id, "hex"));
  }
  return writeObject(store, "tree", content.bytes);
}

function* merge(inOrder: Iterable<NamedEntry>, others: NamedEntry[]): Generator<NamedEntry> {
  const lastFirst = others.toSorted((one, other) => (sortKey(one) < sortKey(other) ? 1 : -1));
  let next = lastFirst.pop();
  for (const entry of inOrder) {
    for (; next && sortKey(next) < sortKey(entry); next = lastFirst.pop()) yield next;
    yield entry;
  }
  for (; next; next = lastFirst.pop()) yield next;
}

/** Git sorts a folder as if its name ended in a slash. */
function sortKey({ mode, name }: NamedEntry): string {
  return mode === MODES.tree ? `${name}/` : name;
}
