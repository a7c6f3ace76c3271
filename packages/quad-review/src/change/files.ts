import { lstatSync } from "node:fs";
import { join } from "node:path";
import { type FileChange, type FilePatch, readPatches } from "../helpers/git/changes.ts";
import { parseHunks } from "../helpers/git/patch.ts";
import { globMatcher } from "../helpers/paths/globs.ts";
import { ownFileMatcher } from "../store/paths.ts";
import { refuseIfTooLarge } from "./limits.ts";
import type { Setup } from "./setup.ts";
import { editedSubmodules, type Skipped, skipReason } from "./skip.ts";
import { decodeUtf16, type Encoded } from "./utf16.ts";

export interface Files {
  files: (FileChange & Encoded)[];
  /** Those that are not skipped. */
  reviewedFiles: FileChange[];
  skipped: Skipped[];
}

const CONTEXT_LINES = 10;
/** A skipped file is parsed only to search it for secrets, which takes many times its size. */
const MAX_SKIPPED_LENGTH = 8_000_000;
const TOO_LARGE = "too large to search for secrets";

export async function readFiles(setup: Setup, maxBytes: number): Promise<Files> {
  const { repository, target, options } = setup;
  const isOwnFile = ownFileMatcher(repository, options);
  const isIgnored = await globMatcher(options.ignore);

  // Git would otherwise compare all of a dump, only for its patch to be dropped.
  const unread: Skipped[] = [];
  function leaveOutUntracked(path: string): boolean {
    if (isOwnFile(path)) return true;
    if (!isIgnored(path) || sizeOf(join(repository.root, path)) <= MAX_SKIPPED_LENGTH) return false;
    unread.push({ path, reason: `ignore option, ${TOO_LARGE}` });
    return true;
  }

  const [{ files: fromGit, nestedRepositories }, submodules] = await Promise.all([
    readPatches(repository, target, { context: CONTEXT_LINES, leaveOutUntracked }),
    target.head === "worktree" ? editedSubmodules(repository) : [],
  ]);
  const patches = await decodeUtf16(setup, fromGit, CONTEXT_LINES);

  const skipped = [
    ...unread,
    ...nestedRepositories.map((path) => ({ path, reason: "nested repository" })),
    ...submodules.map((path) => ({ path: `${path}/`, reason: "uncommitted work in a submodule" })),
  ];
  for (const file of patches) {
    const reason = skipReason(file, isIgnored);
    if (reason === undefined) continue;
    const isTooLarge = file.patch.length > MAX_SKIPPED_LENGTH;
    if (isTooLarge) file.patch = "";
    skipped.push({
      path: file.path,
      reason: isTooLarge ? `${reason}, ${TOO_LARGE}` : reason,
    });
  }
  const skippedPaths = new Set(skipped.map(({ path }) => path));
  const isReviewed = ({ path }: { path: string }) => !skippedPaths.has(path);

  // Before the patches are parsed, which takes many times their size.
  refuseIfTooLarge(patches.filter(isReviewed), maxBytes);
  const files = patches.map((file) => (isReviewed(file) ? parsed(file) : parsedOnDemand(file)));
  return { files, reviewedFiles: files.filter(isReviewed), skipped };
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

function sizeOf(path: string): number {
  return lstatSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
