import { createHash, type Hash } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { gitStream } from "../helpers/git/run.ts";
import { DamagedStoreError, objectHeader } from "../helpers/snapshot/objects.ts";
import type { Store } from "../helpers/snapshot/store.ts";

interface Incoming {
  id: string;
  hash: Hash;
  bytesLeft: number;
}

/** Unpacks blobs into a folder, each under its id, and checks every one against that id. */
export async function stageBlobs(store: Store, ids: Set<string>, folder: string): Promise<void> {
  if (ids.size === 0) return;
  mkdirSync(folder, { mode: 0o700 });
  const input = [...ids].map((id) => `${id}\n`).join("");
  let unread: Buffer = Buffer.alloc(0);
  let blob: Incoming | undefined;

  // Each blob comes as "<id> blob <size>", a line feed, its bytes and another line feed.
  for await (const chunk of gitStream(store, ["cat-file", "--batch", "--buffer"], { input })) {
    unread = Buffer.concat([unread, chunk]);
    while (blob ? unread.length > 0 : unread.includes("\n")) {
      if (!blob) {
        const end = unread.indexOf("\n");
        blob = begin(store, unread.toString("latin1", 0, end));
        unread = unread.subarray(end + 1);
      }
      const piece = unread.subarray(0, blob.bytesLeft);
      appendFileSync(join(folder, blob.id), piece, { mode: 0o600 });
      blob.hash.update(piece);
      blob.bytesLeft -= piece.length;
      const isComplete = unread.length > piece.length;
      unread = unread.subarray(piece.length + 1);
      if (!isComplete) continue;
      if (blob.hash.digest("hex") !== blob.id) throw new DamagedStoreError(store, blob.id);
      blob = undefined;
    }
  }
}

function begin(store: Store, header: string): Incoming {
  const [id = "", type, size] = header.split(" ");
  if (type !== "blob") throw new DamagedStoreError(store, id);
  const hash = createHash("sha1").update(objectHeader(type, Number(size)));
  return { id, hash, bytesLeft: Number(size) };
}
