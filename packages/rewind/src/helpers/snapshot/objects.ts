// Generated copy of packages/helpers/src/snapshot/objects.ts. Edit that file and run `pnpm sync`.
import { hash, randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { constants, deflateSync, inflateSync } from "node:zlib";
import { hasCode, UserError } from "@pugi/toolkit/errors";
import type { Store } from "./store.ts";

export type ObjectPlace = Pick<Store, "gitDir">;

export const OBJECT_ID = /^[0-9a-f]{40}$/;
export const HEADER_ROOM = 32;
export const COMPRESSION = { level: constants.Z_BEST_SPEED };

/** A smaller object takes one disk block either way. Setting zlib up is most of what it costs. */
const FITS_A_BLOCK = 4000;
const NO_COMPRESSION = { level: constants.Z_NO_COMPRESSION, memLevel: 1, windowBits: 9 };
const USUAL_INFLATION = 4;

export class DamagedStoreError extends UserError {
  override name = "DamagedStoreError";
  readonly id: string;

  constructor(store: ObjectPlace, id: string, options?: ErrorOptions) {
    super(
      `The checkpoint store ${dirname(store.gitDir)} is damaged: object ${id} is missing or corrupt.`,
      "No file was changed. Try once more, or choose another checkpoint.",
      options,
    );
    this.id = id;
  }

  /** The object's file is there but could not be read just now, so it may still be sound. */
  get mayPass(): boolean {
    return this.cause instanceof Error && "syscall" in this.cause && !hasCode(this.cause, "ENOENT");
  }
}

export function objectHeader(type: "blob" | "tree", size: number): string {
  return `${type} ${size}\0`;
}

export function loosePath(store: ObjectPlace, id: string): string {
  return `${store.gitDir}/objects/${id.slice(0, 2)}/${id.slice(2)}`;
}

/** A power cut can leave an empty file under an object's name. */
export function hasLoose(store: ObjectPlace, id: string): boolean {
  return Boolean(statSync(loosePath(store, id), { throwIfNoEntry: false })?.size);
}

export function isSoundLoose(store: ObjectPlace, id: string): boolean {
  try {
    readLoose(store, id);
    return true;
  } catch {
    return false;
  }
}

/**
 * Stores a loose object, unless `isStored`, and returns its id. The content follows `HEADER_ROOM`
 * spare bytes, which saves copying it. Trees and manifests are always loose.
 */
export function writeObject(
  store: ObjectPlace,
  type: "blob" | "tree",
  padded: Buffer,
  isStored = (id: string) => hasLoose(store, id),
): string {
  const header = objectHeader(type, padded.length - HEADER_ROOM);
  const object = padded.subarray(HEADER_ROOM - header.length);
  object.write(header);
  const id = hash("sha1", object);
  if (!isStored(id)) writeLoose(store, id, object);
  return id;
}

function writeLoose(store: ObjectPlace, id: string, object: Buffer): void {
  const draft = draftPath(store);
  try {
    const settings = object.length < FITS_A_BLOCK ? NO_COMPRESSION : COMPRESSION;
    // The default buffer is larger than most objects, and is freed late.
    const chunkSize = object.length + constants.Z_MIN_CHUNK;
    writeFileSync(draft, deflateSync(object, { ...settings, chunkSize }), { mode: 0o400 });
    publishDraft(store, draft, id);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Drafts sit in one folder, where pruning finds those that a kill left. */
export function draftPath(store: ObjectPlace): string {
  return join(store.gitDir, `${randomUUID()}.tmp`);
}

export function publishDraft(store: ObjectPlace, draft: string, id: string): void {
  const path = loosePath(store, id);
  if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  renameSync(draft, path);
}

export function readLoose(store: ObjectPlace, id: string): Buffer {
  try {
    const stored = readFileSync(loosePath(store, id));
    // One buffer that is large enough spares a copy, and the default is too large for most.
    const chunkSize = stored.length * USUAL_INFLATION + constants.Z_MIN_CHUNK;
    const object = inflateSync(stored, { chunkSize });
    if (hash("sha1", object) !== id) throw new Error("its content has another id");
    return object.subarray(object.indexOf(0) + 1);
  } catch (cause) {
    throw new DamagedStoreError(store, id, { cause });
  }
}
