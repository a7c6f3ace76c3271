import { createHash, hash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { constants, deflateSync, inflateSync } from "node:zlib";
import { hasCode, UserError } from "@pugi/toolkit/errors";

export interface ObjectDatabase {
  gitDir: string;
}

export const OBJECT_ID = /^[0-9a-f]{40}$/;
export const COMPRESSION = { level: constants.Z_BEST_SPEED };

/** A smaller object takes one disk block either way. Setting zlib up is most of what it costs. */
const FITS_A_BLOCK = 4000;
const NO_COMPRESSION = { level: constants.Z_NO_COMPRESSION, memLevel: 1, windowBits: 9 };

export class DamagedStoreError extends UserError {
  override name = "DamagedStoreError";
  readonly id: string;

  constructor(store: ObjectDatabase, id: string, options?: ErrorOptions) {
    super(
      `The checkpoint store ${dirname(store.gitDir)} is damaged: object ${id} is missing or corrupt.`,
      "No file was changed. Try once more, or choose another checkpoint.",
      options,
    );
    this.id = id;
  }

  /** The object's file is there but could not be read just now, so it may still be sound. */
  get isTransient(): boolean {
    return this.cause instanceof Error && "syscall" in this.cause && !hasCode(this.cause, "ENOENT");
  }
}

export function objectHeader(type: "blob" | "tree", size: number): string {
  return `${type} ${size}\0`;
}

export function objectId(type: "blob" | "tree", content: Buffer): string {
  return createHash("sha1")
    .update(objectHeader(type, content.length))
    .update(content)
    .digest("hex");
}

export function loosePath(store: ObjectDatabase, id: string): string {
  return `${store.gitDir}/objects/${id.slice(0, 2)}/${id.slice(2)}`;
}

/** A power cut can leave an empty file under an object's name. */
export function hasLoose(store: ObjectDatabase, id: string): boolean {
  return Boolean(statSync(loosePath(store, id), { throwIfNoEntry: false })?.size);
}

export function isValidLoose(store: ObjectDatabase, id: string): boolean {
  try {
    readLoose(store, id);
    return true;
  } catch {
    return false;
  }
}

/** Stores a loose object, unless `isStored`, and returns its id. Trees and manifests are always loose. */
export function writeObject(
  store: ObjectDatabase,
  type: "blob" | "tree",
  content: Buffer,
  isStored = (id: string) => hasLoose(store, id),
): string {
  const id = objectId(type, content);
  if (isStored(id)) return id;
  writeLoose(store, id, Buffer.concat([Buffer.from(objectHeader(type, content.length)), content]));
  return id;
}

function writeLoose(store: ObjectDatabase, id: string, object: Buffer): void {
  const tempFile = tempPath(store);
  try {
    const settings = object.length < FITS_A_BLOCK ? NO_COMPRESSION : COMPRESSION;
    writeFileSync(tempFile, deflateSync(object, settings), { mode: 0o600 });
    moveIntoStore(store, tempFile, id);
  } catch (error) {
    rmSync(tempFile, { force: true });
    throw error;
  }
}

/** Temporary files sit in one folder, where pruning finds those that a kill left. */
export function tempPath(store: ObjectDatabase): string {
  return join(store.gitDir, `${randomUUID()}.tmp`);
}

export function moveIntoStore(store: ObjectDatabase, tempFile: string, id: string): void {
  const path = loosePath(store, id);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  renameSync(tempFile, path);
}

export function readLoose(store: ObjectDatabase, id: string): Buffer {
  try {
    const object = inflateSync(readFileSync(loosePath(store, id)));
    if (hash("sha1", object) !== id) throw new Error("its content has another id");
    return object.subarray(object.indexOf(0) + 1);
  } catch (cause) {
    throw new DamagedStoreError(store, id, { cause });
  }
}
