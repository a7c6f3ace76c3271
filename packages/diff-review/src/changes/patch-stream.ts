import { UserError } from "@pugi/toolkit/errors";
import { parseRawPatch, type PatchEntry } from "../helpers/git/patch.ts";
import { MEBIBYTE } from "../helpers/snapshot/base/limits.ts";

const END_OF_LIST = "\0\0";
const NEXT_FILE = "\ndiff --git ";
const MAX_PATCH_MB = 64;
/** Two modes and two object ids. */
const MIN_BYTES_PER_LISTED_FILE = 100;

export interface Watch {
  /** Gets the whole list as soon as one file's patch is complete. */
  onFirst?: (entries: PatchEntry[]) => void;
  /** Stops git with a `LongListError` if its list is long enough to hold more files than this. */
  maxFiles?: number;
}

export class LongListError extends Error {}

/** Reads the output of `--raw -z --patch`: a list of all the files, then their patches. */
export async function readEntries(
  output: AsyncIterable<Buffer>,
  { onFirst, maxFiles = Infinity }: Watch,
): Promise<PatchEntry[]> {
  const chunks: Buffer[] = [];
  let size = 0;
  let listLimit = maxFiles * MIN_BYTES_PER_LISTED_FILE;
  let isFirstDue = onFirst !== undefined;
  for await (const chunk of output) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_PATCH_MB * MEBIBYTE) {
      throw new UserError(
        `This diff is larger than ${MAX_PATCH_MB} MB.`,
        "Choose a smaller scope, or add generated files to .gitignore.",
      );
    }
    if (size > listLimit) {
      if (!Buffer.concat(chunks, listLimit).includes(END_OF_LIST)) throw new LongListError();
      listLimit = Infinity;
    }
    if (!isFirstDue || !chunk.includes(NEXT_FILE)) continue;
    const soFar = Buffer.concat(chunks);
    const whole = soFar.subarray(0, soFar.lastIndexOf(NEXT_FILE) + 1);
    isFirstDue = !whole.includes(END_OF_LIST);
    if (!isFirstDue) onFirst?.(parseRawPatch(whole));
  }
  return parseRawPatch(Buffer.concat(chunks.splice(0)));
}
