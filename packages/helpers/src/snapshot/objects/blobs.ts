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
import { UserError } from "@pugi/toolkit/errors";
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

/** Puts the raw bytes of files into a store. Close it after use. */
export class BlobWriter {
  readonly #store: ObjectDatabase;
  readonly #verify: boolean;
  #packs: PackIndex[] | undefined;

  /** With `verify`, each file ends up in a loose object that was just written or read back. */
  constructor(store: ObjectDatabase, { verify = false } = {}) {
    this.#store = store;
    this.#verify = verify;
  }

  /** Returns the blob's id. A fault of the store throws; one of the file is an answer. */
  async write(path: PathLike, stats: Stats): Promise<{ id: string } | "gone" | "unreadable"> {
    let source: Buffer | number;
    try {
      source = stats.isSymbolicLink() ? readlinkSync(path, "buffer") : openSync(path, READ_FLAGS);
    } catch (error) {
      if (isGone(error)) return "gone";
      if (isForbidden(error)) return "unreadable";
      throw error;
    }
    if (typeof source !== "number") return { id: this.#writeBytes(source) };
    try {
      const small = stats.size < CHUNK_BYTES ? this.#writeSmall(source) : undefined;
      return { id: small ?? (await this.#writeLarge(source, path)) };
    } finally {
      closeSync(source);
    }
  }

  /** Files that this folder of packs already holds will not be stored again. */
  borrow(packs: string): void {
    borrowPacks(this.#store, packs);
    this.close();
  }

  close(): void {
    for (const pack of this.#packs ?? []) pack.close();
    this.#packs = undefined;
  }

  #has(id: string): boolean {
    this.#packs ??= listPacks(packFolder(this.#store)).map((pack) => new PackIndex(pack));
    return this.#packs.some((pack) => pack.has(id)) || hasLoose(this.#store, id);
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
      return this.#verify ? isValidLoose(this.#store, id) : this.#has(id);
    });
  }

  async #writeLarge(file: number, path: PathLike): Promise<string> {
    const { size } = fstatSync(file);
    if (!this.#verify) {
      const firstPass = createHash("sha1");
      for (const chunk of blobChunks(file, size, path)) firstPass.update(chunk);
      const expected = firstPass.digest("hex");
      if (this.#has(expected)) return expected;
    }

    // The file may change between the passes, so the id comes from the bytes that are stored.
    const secondPass = createHash("sha1");
    function* hashedChunks(): Generator<Buffer> {
      for (const chunk of blobChunks(file, size, path)) {
        secondPass.update(chunk);
        yield Buffer.from(chunk);
      }
    }
    const tempFile = tempPath(this.#store);
    try {
      const output = createWriteStream(tempFile, { mode: 0o400 });
      await pipeline(hashedChunks, createDeflate(COMPRESSION), output);
      const id = secondPass.digest("hex");
      moveIntoStore(this.#store, tempFile, id);
      return id;
    } finally {
      rmSync(tempFile, { force: true });
    }
  }
}

function* blobChunks(file: number, size: number, path: PathLike): Generator<Buffer> {
  yield Buffer.from(objectHeader("blob", size));
  yield* readChunks(file, path, { start: 0, size });
}

/** A part of an open file. Each chunk is good until the next one is asked for. */
export function* readChunks(
  file: number,
  path: PathLike,
  { start, size }: { start: number; size: number },
): Generator<Buffer> {
  for (let done = 0; done < size;) {
    const read = readSync(file, scratch, 0, Math.min(CHUNK_BYTES, size - done), start + done);
    if (read === 0) {
      throw new UserError(`${String(path)} shrank while it was being read.`, "Try again.");
    }
    yield scratch.subarray(0, read);
    done += read;
  }
}
