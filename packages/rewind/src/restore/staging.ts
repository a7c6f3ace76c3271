import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { gitStream } from "../helpers/git/run.ts";
import { readChunks } from "../helpers/snapshot/objects/blobs.ts";
import { DamagedStoreError, tempPath, objectHeader } from "../helpers/snapshot/objects/loose.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";

const MAX_HEADER_BYTES = 80;

/** The content that a restore will write, unpacked into one nameless file. Close it after use. */
export class StagingFile {
  readonly #store: Store;
  readonly #file: number;
  readonly #spans = new Map<string, { start: number; size: number }>();

  constructor(store: Store) {
    this.#store = store;
    const path = tempPath(store);
    this.#file = openSync(path, "wx+", 0o600);
    unlinkSync(path);
  }

  /** Unpacks the blobs, and checks every one against its id. */
  async fill(ids: Set<string>): Promise<void> {
    if (ids.size === 0) return;
    const input = [...ids].map((id) => `${id}\n`).join("");
    for await (const chunk of gitStream(this.#store, ["cat-file", "--batch", "--buffer"], {
      input,
    })) {
      writeFileSync(this.#file, chunk);
    }
    let position = 0;
    for (const id of ids) position = this.#check(id, position);
  }

  /** Each chunk is good until the next one is asked for. */
  chunks(id: string): Iterable<Buffer> {
    const span = this.#spans.get(id);
    if (!span) throw new DamagedStoreError(this.#store, id);
    return readChunks(this.#file, span);
  }

  close(): void {
    closeSync(this.#file);
  }

  /** Git gives "<id> blob <size>", a line feed, the bytes and a line feed. Returns where they end. */
  #check(id: string, position: number): number {
    const head = Buffer.alloc(MAX_HEADER_BYTES);
    readSync(this.#file, head, { position });
    const header = /^\w+ blob (\d+)\n/.exec(head.toString("latin1"));
    if (!header) throw new DamagedStoreError(this.#store, id);
    const span = { start: position + header[0].length, size: Number(header[1]) };
    this.#spans.set(id, span);

    const hash = createHash("sha1").update(objectHeader("blob", span.size));
    for (const chunk of this.chunks(id)) hash.update(chunk);
    if (hash.digest("hex") !== id) throw new DamagedStoreError(this.#store, id);
    return span.start + span.size + 1;
  }
}
