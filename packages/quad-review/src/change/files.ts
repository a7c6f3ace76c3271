import { type FileChange, type FilePatch, readPatches } from "../helpers/git/changes.ts";
import { parseHunks, type PatchEntry } from "../helpers/git/patch.ts";
import { findFilters, findUnseenEdits } from "../helpers/git/unseen.ts";
import { globMatcher } from "../helpers/paths/globs.ts";
import { ownFileMatcher } from "../store/paths.ts";
import { skipLargeFiles } from "./large-files.ts";
import { refuseIfTooLarge } from "./limits.ts";
import type { Setup } from "./setup.ts";
import { MAX_SKIPPED_BYTES, type Skipped, skipReason, TOO_LARGE_TO_SEARCH } from "./skip.ts";
import { decodeUtf16, type Encoded } from "./utf16.ts";

export interface Files {
  files: (FileChange & Encoded)[];
  /** Those that are not skipped. */
  reviewedFiles: FileChange[];
  skipped: Skipped[];
}

const CONTEXT_LINES = 10;

export async function readFiles(setup: Setup, maxBytes: number): Promise<Files> {
  const { repository, target, options } = setup;
  const isOwnFile = ownFileMatcher(repository, options);
  const isIgnored = await globMatcher(options.ignore);

  let large: Skipped[] = [];
  async function leaveOut(entries: PatchEntry[]): Promise<string[]> {
    large = await skipLargeFiles(repository, entries, { maxBytes, isIgnored });
    return large.map(({ path }) => path);
  }

  const reading = { context: CONTEXT_LINES, leaveOutUntracked: isOwnFile, leaveOut };
  const [{ files: fromGit, nestedRepositories }, unseen] = await Promise.all([
    readPatches(repository, target, reading),
    target.head === "worktree" ? findUnseenEdits(repository) : [],
  ]);
  const paths = fromGit.map(({ path }) => path);
  const [patches, filters] = await Promise.all([
    decodeUtf16(setup, fromGit, CONTEXT_LINES),
    findFilters(repository, paths),
  ]);

  const skipped = [...large];
  for (const file of patches) {
    const reason = skipReason(file, isIgnored);
    if (reason === undefined) continue;
    const isTooLarge = file.patch.length > MAX_SKIPPED_BYTES;
    if (isTooLarge) file.patch = "";
    skipped.push({
      path: file.path,
      reason: isTooLarge ? `${reason}, ${TOO_LARGE_TO_SEARCH}` : reason,
    });
  }
  const skippedPaths = new Set(skipped.map(({ path }) => path));
  const isReviewed = ({ path }: { path: string }) => !skippedPaths.has(path);

  // Before the patches are parsed, which takes many times their size.
  refuseIfTooLarge(patches.filter(isReviewed), maxBytes);
  const files = patches.map((file) => (isReviewed(file) ? parsed(file) : parsedOnDemand(file)));
  const reviewedFiles = files.filter(isReviewed);

  // An attribute must not hide code, so what git stores of such a file is still reviewed.
  const filtered = reviewedFiles.flatMap(({ path }) => {
    const filter = filters.get(path);
    return filter ? [{ path, reason: `only what the filter "${filter}" leaves was read` }] : [];
  });
  const nested = nestedRepositories.map((path) => ({ path, reason: "nested repository" }));
  return { files, reviewedFiles, skipped: [...nested, ...unseen, ...skipped, ...filtered] };
}

function parsed({ patch, ...file }: FilePatch): FileChange {
  return { ...file, hunks: parseHunks(patch) };
}

/** No limit bounds the skipped files together, so their lines are never all in memory at once. */
function parsedOnDemand({ patch, ...file }: FilePatch): FileChange {
  return {
    ...file,
    get hunks() {
      return parseHunks(patch);
    },
  };
}
