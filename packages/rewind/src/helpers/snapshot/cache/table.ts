// Generated copy of packages/helpers/src/snapshot/cache/table.ts. Edit that file and run `pnpm sync`.
import type { RawPath } from "../base/paths.ts";
import { SortedList } from "../base/sorted.ts";
import type { StatSignature } from "../base/stat.ts";
import { SKIP_REASONS, type SkipReason } from "../objects/manifest.ts";

/** A `checkout` is a folder with git rules of its own: a submodule or a nested repository. */
const KINDS = ["tracked", "untracked", "folder", "checkout", ...SKIP_REASONS] as const;
export type RowKind = (typeof KINDS)[number];

const SKIPPED = new Set<RowKind>(SKIP_REASONS);

export interface CacheRow {
  /** A folder's own row has its whole path here. */
  name: RawPath;
  kind: RowKind;
  signature: StatSignature;
  /** The blob or tree, for what is not skipped and for an ignored file that is saved. */
  id?: string;
}

const NO_ID = "0".repeat(40);
const HEAD = { rows: 0, ownBytes: 4, allBytes: 8, length: 12 };
const ROW = { mtime: 0, ctime: 8, size: 16, ino: 24, mode: 32, kind: 36, id: 37, length: 57 };

export function isSkipped(kind: RowKind): kind is SkipReason {
  return SKIPPED.has(kind);
}

/**
 * One folder of the stat cache, read in place: a head, fixed-size rows (its own, then the rest
 * by name), their names, and then its subfolders in the same form. Threads can share these bytes, a
 * process need not parse them, and a subtree that has not changed is carried over as one slice.
 */
export class FolderTable {
  readonly offset: number;
  readonly #bytes: Buffer;
  readonly #view: DataView;

  constructor(
    bytes: Buffer,
    offset = 0,
    view: DataView = new DataView(bytes.buffer, bytes.byteOffset),
  ) {
    this.offset = offset;
    this.#bytes = bytes;
    this.#view = view;
  }

  get rowCount(): number {
    return this.#head(HEAD.rows);
  }

  /** Where this folder and all below it end. */
  get end(): number {
    return this.offset + this.#head(HEAD.allBytes);
  }

  get bytes(): Buffer {
    return this.#bytes.subarray(this.offset, this.end);
  }

  /** Less the subfolders. */
  get ownBytes(): Buffer {
    return this.#bytes.subarray(this.offset, this.#ownEnd);
  }

  /** The folder at another offset of the same table. */
  at(offset: number): FolderTable {
    return new FolderTable(this.#bytes, offset, this.#view);
  }

  children(): FolderTable[] {
    return this.#list(this.#ownEnd, (child) => child.end);
  }

  /** This folder and all below it. */
  all(): FolderTable[] {
    return this.#list(this.offset, (folder) => folder.#ownEnd);
  }

  /** The name of each row. */
  *names(): Generator<RawPath> {
    const text = this.#bytes.toString("latin1", this.#row(this.rowCount), this.#ownEnd);
    for (let start = 0; start < text.length;) {
      const end = text.indexOf("\0", start);
      yield text.slice(start, end);
      start = end + 1;
    }
  }

  kind(index: number): RowKind {
    return KINDS[this.#view.getUint8(this.#row(index) + ROW.kind)] ?? "unreadable";
  }

  mode(index: number): number {
    return this.#view.getUint32(this.#row(index) + ROW.mode, true);
  }

  signature(index: number): StatSignature {
    const row = this.#row(index);
    return {
      mtimeMs: this.#view.getFloat64(row + ROW.mtime, true),
      ctimeMs: this.#view.getFloat64(row + ROW.ctime, true),
      size: this.#view.getFloat64(row + ROW.size, true),
      ino: this.#view.getFloat64(row + ROW.ino, true),
      mode: this.mode(index),
    };
  }

  /** `undefined` for a row whose content is not in the store. */
  storedId(index: number): string | undefined {
    const id = this.id(index);
    return id === NO_ID ? undefined : id;
  }

  id(index: number): string {
    return this.#bytes.toString("hex", this.#row(index) + ROW.id, this.#row(index + 1));
  }

  get path(): RawPath {
    const start = this.#row(this.rowCount);
    return this.#bytes.toString("latin1", start, this.#bytes.indexOf(0, start));
  }

  /** Every row but the folder's own. */
  *entries(): Generator<CacheRow> {
    let index = 0;
    for (const name of this.names()) {
      if (index > 0) yield this.#read(index, name);
      index++;
    }
  }

  /** Looks up `entries` by name. */
  finder(): (name: RawPath) => CacheRow | undefined {
    const start = this.#row(this.rowCount) + this.path.length + 1;
    const names = new SortedList(this.#bytes.subarray(start, this.#ownEnd));
    return (name) => {
      const index = names.indexOf(name);
      return index === undefined ? undefined : this.#read(index + 1, name);
    };
  }

  /** Sets the tree, once the subfolders have been appended to the table. */
  seal(id: string): void {
    this.#view.setUint32(this.offset + HEAD.allBytes, this.#bytes.length - this.offset, true);
    this.#bytes.write(id, this.#row(0) + ROW.id, "hex");
  }

  #read(index: number, name: RawPath): CacheRow {
    return {
      name,
      kind: this.kind(index),
      signature: this.signature(index),
      id: this.storedId(index),
    };
  }

  get #ownEnd(): number {
    return this.offset + this.#head(HEAD.ownBytes);
  }

  #head(field: number): number {
    return this.#view.getUint32(this.offset + field, true);
  }

  #row(index: number): number {
    return this.offset + HEAD.length + index * ROW.length;
  }

  #list(start: number, next: (folder: FolderTable) => number): FolderTable[] {
    const folders: FolderTable[] = [];
    for (let offset = start; offset < this.end;) {
      const folder = this.at(offset);
      folders.push(folder);
      offset = next(folder);
    }
    return folders;
  }
}

/** Encodes rows as they come, because as objects they take many times the room. */
export class FolderTableWriter {
  readonly #bytes: Buffer;
  readonly #namesStart: number;
  #rowsEnd = HEAD.length;
  #namesEnd: number;

  /** Makes room for a row for each of the names. Rows are added in their order. */
  constructor(own: CacheRow, names: RawPath[]) {
    const nameBytes = names.reduce((sum, name) => sum + name.length + 1, own.name.length + 1);
    this.#namesStart = HEAD.length + (names.length + 1) * ROW.length;
    this.#namesEnd = this.#namesStart;
    this.#bytes = Buffer.allocUnsafe(this.#namesStart + nameBytes).fill(0);
    this.add(own);
  }

  add({ name, kind, signature, id = "" }: CacheRow): void {
    const bytes = this.#bytes;
    const row = this.#rowsEnd;
    bytes.writeDoubleLE(signature.mtimeMs, row + ROW.mtime);
    bytes.writeDoubleLE(signature.ctimeMs, row + ROW.ctime);
    bytes.writeDoubleLE(signature.size, row + ROW.size);
    bytes.writeDoubleLE(signature.ino, row + ROW.ino);
    bytes.writeUInt32LE(signature.mode, row + ROW.mode);
    bytes.writeUInt8(KINDS.indexOf(kind), row + ROW.kind);
    bytes.write(id, row + ROW.id, "hex");
    this.#rowsEnd += ROW.length;
    this.#namesEnd += bytes.write(`${name}\0`, this.#namesEnd, "latin1");
  }

  finish(): FolderTable {
    const bytes = this.#bytes;
    const end = this.#rowsEnd + bytes.copy(bytes, this.#rowsEnd, this.#namesStart, this.#namesEnd);
    bytes.writeUInt32LE((this.#rowsEnd - HEAD.length) / ROW.length, HEAD.rows);
    bytes.writeUInt32LE(end, HEAD.ownBytes);
    return new FolderTable(bytes);
  }
}
