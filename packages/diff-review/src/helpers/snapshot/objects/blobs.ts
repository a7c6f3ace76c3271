// Generated copy of packages/helpers/src/snapshot/objects/blobs.ts. Edit that file and run `pnpm sync`.
import { createHash } from "node:crypto";
import {
  closeSync,
  constants,
  createWriteStream,
  fstatSync,
  openSync,
  type PathLike,
  readlinkSync,
  readSync,
  rmSync,
  type Stats,
} from "node:fs";
import { pipeline } from "node:stream/promises";
import { createDeflate } from "node:zlib";
import { hasCode } from "@pugi/toolkit/errors";
import { MEBIBYTE } from "../base/limits.ts";
import { isForbidden, isGone } from "../base/stat.ts";
import {
  COMPRESSION,
  hasLoose,
  isValidLoose,
  moveIntoStore,
  type ObjectDatabase,
  objectHeader,
  tempPath,
  writeObject,
} from "./loose.ts";
import { borrowPacks, listPacks, packFolder, PackIndex } from "./packs.ts";

const CHUNK_BYTES = MEBIBYTE;
// A file can turn into a link or a pipe between the look and the read.
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Used only between two awaits, so one serves every writer. */
const scratch = Buffer.allocUnsafeSlow(CHUNK_BYTES);

/** Why a file was not stored. */
export type FileFault = "gone" | "unreadable" | "changing";

/** A file that is rewritten in place is short for only a moment. */
const READ_ATTEMPTS = 3;

class ShrankError extends Error {}

/** Puts the raw bytes of files into a store. Close it after use. */
export class BlobWriter {
  /** The blobs so far that no pack holds. */
  readonly looseIds: string[] = [];
  readonly #store: ObjectDatabase;
  readonly #verify: boolean;
  #packs: PackIndex[] | undefined;

  /** With `verify`, each file ends up in a loose object that was just written or read back. */
  constructor(store: ObjectDatabase, { verify = false } = {}) {
    this.#store = store;
    this.#verify = verify;
  }

  /** Returns the blob's id. A fault of the store throws; one of the file is an answer. */
  async write(path: PathLike, stats: Stats): Promise<{ id: string } | FileFault> {
    for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
      const blob = await this.#tryWrite(path, stats);
      if (blob === "changing") continue;
      if (typeof blob !== "string" && !this.#isPacked(blob.id)) this.looseIds.push(blob.id);
      return blob;
    }
    return "changing";
  }

  has(id: string): boolean {
    return this.#isPacked(id) || hasLoose(this.#store, id);
  }

  /** Files that this folder of packs already holds will not be stored again. */
  borrow(folder: string): void {
    for (const pack of borrowPacks(this.#store, folder)) {
      const isOpen = this.#packs?.some((index) => index.pack === pack);
      if (!isOpen) this.#packs?.unshift(new PackIndex(pack));
    }
  }

  close(): void {
    for (const pack of this.#packs ?? []) pack.close();
    this.#packs = undefined;
  }

  async #tryWrite(path: PathLike, stats: Stats): Promise<{ id: string } | FileFault> {
    let source: Buffer | number;
    try {
      source = stats.isSymbolicLink() ? readlinkSync(path, "buffer") : openSync(path, READ_FLAGS);
    } catch (error) {
      // It is no longer a link, or no longer a file.
      if (hasCode(error, "EINVAL", "ELOOP", "ENXIO")) return "changing";
      if (isGone(error)) return "gone";
      if (isForbidden(error)) return "unreadable";
      throw error;
    }
    if (typeof source !== "number") return { id: this.#writeBytes(source) };
    try {
      const small = stats.size < CHUNK_BYTES ? this.#writeSmall(source) : undefined;
      return { id: small ?? (await this.#writeLarge(source)) };
    } catch (error) {
      if (error instanceof ShrankError || hasCode(error, "EISDIR", "ESPIPE")) return "changing";
      throw error;
    } finally {
      closeSync(source);
    }
  }

  #isPacked(id: string): boolean {
    this.#packs ??= listPacks(packFolder(this.#store)).map((pack) => new PackIndex(pack));
    const index = this.#packs.findIndex((pack) => pack.has(id));
    // Neighbouring files share a pack, and a folder of repositories brings hundreds of packs.
    if (index > 0) this.#packs.unshift(...this.#packs.splice(index, 1));
    return index >= 0;
  }

  /** Gives up on a file that has outgrown the buffer. */
  #writeSmall(file: number): string | undefined {
    let size = 0;
    for (let read = -1; read !== 0; size += read) {
      if (size === CHUNK_BYTES) return undefined;
      read = readSync(file, scratch, size, CHUNK_BYTES - size, size);
    }
    return this.#writeBytes(scratch.subarray(0, size));
  }

  #writeBytes(content: Buffer): string {
    return writeObject(this.#store, "blob", content, (id) => {
      return this.#verify ? isValidLoose(this.#store, id) : this.has(id);
    });
  }

  async #writeLarge(file: number): Promise<string> {
    const { size } = fstatSync(file);
    if (!this.#verify) {
      const firstPass = createHash("sha1");
      for (const chunk of blobChunks(file, size)) firstPass.update(chunk);
      const expected = firstPass.digest("hex");
      if (this.has(expected)) return expected;
    }

    // The file may change between the passes, so the id comes from the bytes that are stored.
    const secondPass = createHash("sha1");
    function* hashedChunks(): Generator<Buffer> {
      for (const chunk of blobChunks(file, size)) {
        secondPass.update(chunk);
        yield Buffer.from(chunk);
      }
    }
    const tempFile = tempPath(this.#store);
    try {
      const output = createWriteStream(tempFile, { mode: 0o600 });
      await pipeline(hashedChunks, createDeflate(COMPRESSION), output);
      const id = secondPass.digest("hex");
      moveIntoStore(this.#store, tempFile, id);
      return id;
    } finally {
      rmSync(tempFile, { force: true });
    }
  }
}

function* blobChunks(file: number, size: number): Generator<Buffer> {
  yield Buffer.from(objectHeader("blob", size));
  yield* readChunks(file, { start: 0, size });
}

/** A part of an open file. Each chunk is good until the next one is asked for. */
export function* readChunks(
  file: number,
  { start, size }: { start: number; size: number },
): Generator<Buffer> {
  for (let done = 0; done < size;) {
    const read = readSync(file, scratch, 0, Math.min(CHUNK_BYTES, size - done), start + done);
    if (read === 0) throw new ShrankError("a file shrank while it was being read");
    yield scratch.subarray(0, read);
    done += read;
  }
}
