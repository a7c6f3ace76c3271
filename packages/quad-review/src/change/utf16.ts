// Git takes a UTF-16 file for binary, so code saved in that encoding would pass the gate unread.

import { createReadStream } from "node:fs";
import { join } from "node:path";
import pMap from "p-map";
import type { FilePatch } from "../helpers/git/changes.ts";
import { gitStream } from "../helpers/git/run.ts";
import { diffAsText, findUtf16Suspects } from "../helpers/git/text.ts";
import type { Setup } from "./setup.ts";

export interface Encoded {
  /** Set where a side is UTF-16: `utf-16le`, or `utf-8 to utf-16le`. */
  encoding?: string;
}

const PARALLEL_FILES = 8;

/** Gives each UTF-16 file the patch of its text. Any other file comes back as it is. */
export async function decodeUtf16(
  { repository, target }: Setup,
  files: FilePatch[],
  context: number,
): Promise<(FilePatch & Encoded)[]> {
  const suspects = await findUtf16Suspects(repository, files);
  const blob = (id: string) => gitStream(repository, ["cat-file", "blob", id]);

  async function decode(file: FilePatch): Promise<FilePatch & Encoded> {
    if (!suspects.has(file)) return file;
    const openNew = () =>
      target.head === "worktree"
        ? createReadStream(join(repository.root, file.path))
        : blob(file.newId);
    const text = await diffAsText(file, { old: () => blob(file.oldId), new: openNew }, context);
    if (!text || text.encoding === "utf-8") return file;
    return { ...file, binary: false, encoding: text.encoding, patch: text.patch };
  }
  return pMap(files, decode, { concurrency: PARALLEL_FILES });
}
