// Generated copy of packages/helpers/src/git/samples.ts. Edit that file and run `pnpm sync`.
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { ignoreMissing } from "@pugi/toolkit/errors";
import type { PatchEntry } from "./patch.ts";
import { type GitContext, gitStream } from "./run.ts";

const SAMPLE_BYTES = 8000;
const NOTHING: Buffer = Buffer.alloc(0);

/** Each entry with the first bytes of its new side, or of its old one if it was deleted. */
export async function* readSamples<Entry extends PatchEntry>(
  context: GitContext,
  entries: Entry[],
): AsyncGenerator<[Entry, Buffer]> {
  const stored = entries.filter(hasBlobId);
  const onDisk = entries.filter((entry) => !hasBlobId(entry));

  let index = 0;
  for await (const sample of readBlobs(context, stored.map(blobIdOf), SAMPLE_BYTES)) {
    const entry = stored[index++];
    if (!entry) break;
    // While it looks for renames, git gives a working file an id without storing the blob.
    if (sample) yield [entry, sample];
    else onDisk.push(entry);
  }
  for (const entry of onDisk) yield [entry, await sampleFile(context, entry)];
}

function blobIdOf({ status, oldId, newId }: PatchEntry): string {
  return status === "deleted" ? oldId : newId;
}

function hasBlobId(entry: PatchEntry): boolean {
  return !/^0+$/.test(blobIdOf(entry));
}

/** The first `maxBytes` of each blob, or `undefined` for one that is missing. */
export async function* readBlobs(
  context: GitContext,
  ids: string[],
  maxBytes: number,
): AsyncGenerator<Buffer | undefined> {
  if (ids.length === 0) return;
  const input = ids.map((id) => `${id}\n`).join("");
  const chunks: Buffer[] = [];
  let lacking = 0;
  let toSkip = 0;
  // Git answers each id with "ID missing", or with "ID blob SIZE", the bytes and a line feed.
  for await (const chunk of gitStream(context, ["cat-file", "--batch", "--buffer"], { input })) {
    chunks.push(chunk);
    lacking -= chunk.length;
    // Joining a large blob anew with each chunk would take the square of its size.
    if (lacking > 0) continue;
    let unread = Buffer.concat(chunks.splice(0));
    for (;;) {
      const skipped = Math.min(toSkip, unread.length);
      unread = unread.subarray(skipped);
      toSkip -= skipped;

      const start = unread.indexOf("\n") + 1;
      const [, , size] = unread.toString("latin1", 0, start).split(" ");
      const end = start + Math.min(Number(size ?? 0), maxBytes);
      lacking = end - unread.length;
      if (start === 0 || lacking > 0) break;
      yield size === undefined ? undefined : unread.subarray(start, end);
      toSkip = size === undefined ? start : start + Number(size) + 1;
    }
    chunks.push(unread);
  }
}

async function sampleFile({ root }: GitContext, { path, rawPaths }: PatchEntry): Promise<Buffer> {
  const raw = rawPaths?.at(-1);
  const name = raw === undefined ? Buffer.from(path) : Buffer.from(raw, "latin1");
  const file = Buffer.concat([Buffer.from(`${root}/`), name]);
  const start = createReadStream(file, { end: SAMPLE_BYTES - 1 });
  return (await buffer(start).catch(ignoreMissing)) ?? NOTHING;
}
