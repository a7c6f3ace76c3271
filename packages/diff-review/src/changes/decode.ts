// Gives a readable patch to the files that are UTF-16, or that git stores through a filter.

import { createReadStream } from "node:fs";
import { join } from "node:path";
import pMap from "p-map";
import { CONTEXT_LINES } from "../helpers/diff/gaps.ts";
import { splitLines } from "../helpers/diff/lines.ts";
import type { PatchEntry } from "../helpers/git/patch.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { GitError, gitStream } from "../helpers/git/run.ts";
import { diffAsText, findUtf16Suspects } from "../helpers/git/text.ts";
import { findFilters } from "../helpers/git/unseen.ts";
import { checkedOutArguments, holdsRawBytes } from "./contents.ts";
import { FileDiff, type FileEntry } from "./file.ts";

const PARALLEL_FILES = 8;
/** Its filter would download each old version. The pointers that it stores are readable. */
const LARGE_FILE_STORAGE = "lfs";
const BODY = /^(?:@@ |Binary files )/m;

/** `isOnDisk` says that the new side is the working files. */
export async function decodeFiles(
  repository: Repository,
  files: FileDiff[],
  isOnDisk: boolean,
): Promise<FileDiff[]> {
  const entries = files.map(({ entry }) => entry).filter(isFromGit);
  const suspects = await findUtf16Suspects<PatchEntry>(repository, entries);
  const converted = holdsRawBytes(repository) ? [] : entries.map(({ path }) => path);
  const filters = await findFilters(repository, converted);

  async function decode(file: FileDiff): Promise<FileDiff> {
    const { entry, path } = file;
    const filter = filters.get(path);
    if (!isFromGit(entry) || (filter === undefined && !suspects.has(entry))) return file;
    const blob = (id: string) => gitStream(repository, checkedOutArguments(repository, id, path));
    const open = {
      old: () => blob(entry.oldId),
      new: () => (isOnDisk ? createReadStream(join(repository.root, path)) : blob(entry.newId)),
    };
    const text =
      filter === LARGE_FILE_STORAGE
        ? undefined
        : await diffAsText(entry, open, CONTEXT_LINES).catch(ignoreFailedFilter);
    if (!text) {
      const remark = `as the git filter "${filter}" stores it`;
      return filter === undefined ? file : file.withEntry({ ...entry, remark });
    }
    const labels = [
      text.encoding !== "utf-8" && text.encoding.toUpperCase().replace(" TO ", " → "),
      filter !== undefined && `git filter "${filter}"`,
    ].filter((label) => label !== false);
    if (labels.length === 0) return file;

    const header = entry.patch.slice(0, entry.patch.search(BODY));
    const hunks = text.patch.slice(Math.max(0, text.patch.search(BODY)));
    const encoded = { patch: entry.patch, labels };
    const readOld = async (): Promise<string[]> => splitLines(text.oldText);
    return new FileDiff({ ...entry, patch: header + hunks, encoded }, readOld, repository);
  }
  return suspects.size + filters.size === 0
    ? files
    : pMap(files, decode, { concurrency: PARALLEL_FILES });
}

function isFromGit(entry: FileEntry): entry is FileEntry & PatchEntry {
  return BODY.test(entry.patch);
}

/** A filter fails where its key or its program is missing. The file is then labelled. */
function ignoreFailedFilter(error: unknown): undefined {
  if (!(error instanceof GitError)) throw error;
}
