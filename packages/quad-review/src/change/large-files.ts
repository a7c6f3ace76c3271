// Git takes seconds and gigabytes to compare a very large file, only for its patch to be dropped.

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { withCommas } from "@pugi/toolkit/text/format";
import { hasTextName } from "../helpers/git/binary.ts";
import type { PatchEntry } from "../helpers/git/patch.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import { findFilters } from "../helpers/git/unseen.ts";
import { blobsOf, prefetch } from "./partial-clone.ts";
import { MAX_SKIPPED_BYTES, type Skipped, skipReason, TOO_LARGE_TO_SEARCH } from "./skip.ts";

interface Rules {
  /** The most that may be reviewed. A file is never too large below that. */
  maxBytes: number;
  isIgnored: (path: string) => boolean;
}

type Sized = Pick<PatchEntry, "path" | "status"> & { size: number };

const MAX_FILE_BYTES = 50_000_000;

/** The files that git should not read. Text that would have to be reviewed is refused instead. */
export async function skipLargeFiles(
  repository: Repository,
  entries: PatchEntry[],
  { maxBytes, isIgnored }: Rules,
): Promise<Skipped[]> {
  const limit = Math.max(MAX_FILE_BYTES, maxBytes);
  function isLarge({ path, status, size }: Sized): boolean {
    const isAllInPatch = status === "added" || status === "deleted";
    if (size > limit) return true;
    return (
      size > MAX_SKIPPED_BYTES && isAllInPatch && skipReason({ path }, isIgnored) !== undefined
    );
  }
  const large = (await withSizes(repository, entries)).filter(isLarge);
  const paths = large.map(({ path }) => path);
  const filters = await findFilters(repository, paths);

  return large.map(({ path, size }) => {
    const reason = skipReason({ path }, isIgnored);
    if (reason !== undefined) return { path, reason: `${reason}, ${TOO_LARGE_TO_SEARCH}` };
    if (filters.has(path) || !hasTextName({ path })) {
      return { path, reason: `too large to read, at ${withCommas(size)} bytes` };
    }
    throw new UserError(
      `${path} is ${withCommas(size)} bytes, past the limit of ${withCommas(limit)} for one file; nothing was sent.`,
      "List it under `ignore`, or in .gitignore.",
    );
  });
}

async function withSizes(repository: Repository, entries: PatchEntry[]): Promise<Sized[]> {
  const stored = await blobSizes(repository, entries.flatMap(blobsOf));
  return entries.map(({ path, status, oldId, newId }) => {
    const before = stored.get(oldId) ?? 0;
    if (status === "deleted") return { path, status, size: before };
    const onDisk = () => lstatSync(join(repository.root, path), { throwIfNoEntry: false })?.size;
    const after = stored.get(newId) ?? onDisk() ?? 0;
    // Git also lists a file whose time alone has changed, and only reading it tells.
    const mayBeUnchanged = !stored.has(newId) && after === before;
    return { path, status, size: mayBeUnchanged ? 0 : Math.max(before, after) };
  });
}

async function blobSizes(repository: Repository, ids: string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  await prefetch(repository, ids);
  const input = ids.map((id) => `${id}\n`).join("");
  const answers = await git(repository, ["cat-file", "--batch-check", "--buffer"], { input });
  const blobs = [...answers.matchAll(/^(\w+) blob (\d+)$/gm)];
  return new Map(blobs.map(([, id = "", size]) => [id, Number(size)]));
}
