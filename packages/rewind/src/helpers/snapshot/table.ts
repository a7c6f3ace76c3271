// Generated copy of packages/helpers/src/snapshot/table.ts. Edit that file and run `pnpm sync`.
import type { RawPath } from "./paths.ts";
import type { Stamp } from "./stamp.ts";

/** Why a path that was present is not in a checkpoint. */
const SKIP_REASONS = ["ignored", "large", "budget", "repository", "special", "unreadable"] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

const KINDS = ["tracked", "untracked", "folder", "submodule", ...SKIP_REASONS] as const;
export type Kind = (typeof KINDS)[number];

const SKIPPED = new Set<Kind>(SKIP_REASONS);

export interface Row {
  /** A folder's own row has its whole path here. */
  name: RawPath;
  kind: Kind;
  stamp: Stamp;
  /** The blob or tree, for what is not skipped. */
  id?: string;
}

const HEAD = { rows: 0, ownBytes: 4, allBytes: 8, length: 12 };
const ROW = { mtime: 0, ctime: 8, size: 16, ino: 24, mode: 32, kind: 36, id: 37, length: 57 };

export function isSkipped(kind: Kind): kind is SkipReason {
  return SKIPPED.has(kind);
}

/**
 * One folder of the stat cache, read in place: a head, fixed-size rows (its own first), their
 * names, and then its subfolders in the same form. Threads can share these bytes, a process need
 * not parse them, and a subtree that has not changed is carried over as one slice.
 */
export class Folder {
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

  /** The folder at another offset of the same table. */
  at(offset: number): Folder {
    return new Folder(this.#bytes, offset, this.#view);
  }

  children(): Folder[] {
    return this.#list(this.#ownEnd, (child) => child.end);
  }

  /** This folder and all below it. */
  all(): Folder[] {
    return this.#list(this.offset, (folder) => folder.#ownEnd);
  }

  names(): RawPath[] {
    return this.#bytes.toString("latin1", this.#row(this.rowCount), this.#ownEnd - 1).split("\0");
  }

  kind(index: number): Kind {
    return KINDS[this.#view.getUint8(this.#row(index) + ROW.kind)] ?? "unreadable";
  }

  mode(index: number): number {
    return this.#view.getUint32(this.#row(index) + ROW.mode, true);
  }

  stamp(index: number): Stamp {
    const row = this.#row(index);
    return {
      mtimeMs: this.#view.getFloat64(row + ROW.mtime, true),
      ctimeMs: this.#view.getFloat64(row + ROW.ctime, true),
      size: this.#view.getFloat64(row + ROW.size, true),
      ino: this.#view.getFloat64(row + ROW.ino, true),
      mode: this.mode(index),
    };
  }

  id(index: number): string {
    return this.#bytes.toString("hex", this.#row(index) + ROW.id, this.#row(index + 1));
  }

  get path(): RawPath {
    const start = this.#row(this.rowCount);
    return this.#bytes.toString("latin1", start, this.#bytes.indexOf(0, start));
  }

  /** Every row but the folder's own. */
  entries(): Row[] {
    return this.names()
      .map((name, index) => ({
        name,
        kind: this.kind(index),
        stamp: this.stamp(index),
        id: this.id(index),
      }))
      .slice(1);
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

  #list(start: number, next: (folder: Folder) => number): Folder[] {
    const folders: Folder[] = [];
    for (let offset = start; offset < this.end;) {
      const folder = this.at(offset);
      folders.push(folder);
      offset = next(folder);
    }
    return folders;
  }
}

/** The bytes of a folder, as pieces that are joined only once, when the whole table is written. */
export function encodeFolder(rows: Row[], below: Buffer[]): Buffer[] {
  const names = rows.map((row) => `${row.name}\0`).join("");
  const bytes = Buffer.allocUnsafe(HEAD.length + rows.length * ROW.length + names.length).fill(0);
  bytes.writeUInt32LE(rows.length, HEAD.rows);
  bytes.writeUInt32LE(bytes.length, HEAD.ownBytes);
  bytes.writeUInt32LE(
    below.reduce((sum, piece) => sum + piece.length, bytes.length),
    HEAD.allBytes,
  );

  let offset = HEAD.length;
  for (const { kind, stamp, id = "" } of rows) {
    bytes.writeDoubleLE(stamp.mtimeMs, offset + ROW.mtime);
    bytes.writeDoubleLE(stamp.ctimeMs, offset + ROW.ctime);
    bytes.writeDoubleLE(stamp.size, offset + ROW.size);
    bytes.writeDoubleLE(stamp.ino, offset + ROW.ino);
    bytes.writeUInt32LE(stamp.mode, offset + ROW.mode);
    bytes.writeUInt8(KINDS.indexOf(kind), offset + ROW.kind);
    bytes.write(id, offset + ROW.id, "hex");
    offset += ROW.length;
  }
  bytes.write(names, offset, "latin1");
  return [bytes, ...below];
}
