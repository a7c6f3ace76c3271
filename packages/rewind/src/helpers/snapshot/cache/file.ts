// Generated copy of packages/helpers/src/snapshot/cache/file.ts. Edit that file and run `pnpm sync`.
import {
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { isRegularFile } from "../base/stat.ts";
import type { RuleSource } from "../rules/sources.ts";
import type { Store } from "../store/store.ts";
import { FolderTable } from "./table.ts";

/** What the last scan saw. Use it under the store's lock; losing it costs only time. */
export interface StatCache {
  summary: CacheSummary;
  /** Good until this thread next reads a cache. */
  top: FolderTable;
}

export interface CacheSummary {
  /** Settings that the table depends on. With others, every path is checked again. */
  settings: string;
  sources: RuleSource[];
  manifest: string;
  untrackedBytes: number;
  isOverBudget: boolean;
  latest: LatestObjects;
}

/** The loose objects that were written last, which are those that a power cut takes. */
export interface LatestObjects {
  blobs: string[];
  trees: string[];
}

/** A checksum of all that follows it, then the length of the table. The summary comes last. */
const HEAD_BYTES = 8;

// Shared memory is freed late, so one block is used again and again.
let shared = Buffer.from(new SharedArrayBuffer(0));

export function readCache(store: Store): StatCache | undefined {
  if (!isRegularFile(cachePath(store))) return undefined;
  const file = openSync(cachePath(store), "r");
  try {
    const { size } = fstatSync(file);
    if (shared.length < size) shared = Buffer.from(new SharedArrayBuffer(Math.ceil(size * 1.25)));
    const bytes = shared.subarray(0, readSync(file, shared, 0, size, 0));
    if (bytes.length <= HEAD_BYTES || bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) {
      return undefined;
    }
    const summary = bytes.toString("utf8", HEAD_BYTES + bytes.readUInt32LE(4));
    return {
      summary: JSON.parse(summary) as CacheSummary,
      top: new FolderTable(bytes.subarray(HEAD_BYTES)),
    };
  } finally {
    closeSync(file);
  }
}

/** Written in place, since a rename makes ext4 flush the file. The checksum exposes a torn one. */
export function writeCache(store: Store, { summary, top }: StatCache): void {
  const json = Buffer.from(JSON.stringify(summary));
  const head = Buffer.alloc(HEAD_BYTES);
  head.writeUInt32LE(top.bytes.length, 4);
  head.writeUInt32LE(crc32(json, crc32(top.bytes, crc32(head.subarray(4)))));

  const file = openSync(cachePath(store), constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    for (const part of [head, top.bytes, json]) writeFileSync(file, part);
    ftruncateSync(file, HEAD_BYTES + top.bytes.length + json.length);
  } finally {
    closeSync(file);
  }
}

/** Makes the next scan read every file, and store again whatever the store has lost. */
export function dropCache(store: Store): void {
  rmSync(cachePath(store), { force: true });
}

function cachePath(store: Store): string {
  // A release with another layout takes another name.
  return join(store.root, "stat-cache-3");
}
