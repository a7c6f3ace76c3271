import { UserError } from "@pugi/host/errors";
import { withCommas } from "@pugi/host/text/count";
import pMap from "p-map";
import { type FileChange, type FilePatch, readPatches } from "../helpers/git/changes.ts";
import { parseHunks } from "../helpers/git/patch.ts";
import { globMatcher } from "../helpers/paths/globs.ts";
import { ownFileMatcher } from "../log/places.ts";
import type { Setup } from "./setup.ts";
import { type Skipped, skipReason } from "./skip.ts";
import { editedSubmodules } from "./submodules.ts";
import { decodeUtf16, type Encoded } from "./utf16.ts";

export interface Files {
  files: (FileChange & Encoded)[];
  /** Those that are not skipped. */
  reviewedFiles: FileChange[];
  skipped: Skipped[];
}

const CONTEXT_LINES = 10;
const PARALLEL_FILES = 8;
/** A skipped file is parsed only to search it for secrets, which takes many times its size. */
const MAX_SKIPPED_LENGTH = 8_000_000;
/** A line takes some 200 bytes of memory however short it is, so bytes alone are no bound. */
const MAX_LINES = 2_000_000;

export async function readFiles(setup: Setup, maxBytes: number): Promise<Files> {
  const { repository, target, options } = setup;
  const leaveOutUntracked = ownFileMatcher(repository, options);
  const [{ files: fromGit, nestedRepositories }, submodules, isIgnored] = await Promise.all([
    readPatches(repository, target, { context: CONTEXT_LINES, leaveOutUntracked }),
    target.head === "worktree" ? editedSubmodules(repository) : [],
    globMatcher(options.ignore),
  ]);
  const patches = await pMap(fromGit, (file) => decodeUtf16(setup, file, CONTEXT_LINES), {
    concurrency: PARALLEL_FILES,
  });

  const skipped = [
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
      reason: isTooLarge ? `${reason}, too large to search for secrets` : reason,
    });
  }
  const skippedPaths = new Set(skipped.map(({ path }) => path));
  const isReviewed = ({ path }: { path: string }) => !skippedPaths.has(path);

  // Before the patches are parsed, which takes many times their size.
  refuseIfTooLarge(patches.filter(isReviewed), maxBytes);
  refuseIfTooLong(patches.filter(isReviewed));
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

function refuseIfTooLong(patches: FilePatch[]): void {
  const lengths = patches.map(({ path, patch }) => ({ path, lines: countLines(patch) }));
  const total = lengths.reduce((sum, { lines }) => sum + lines, 0);
  if (total <= MAX_LINES) return;
  const [longest] = lengths.toSorted((a, b) => b.lines - a.lines);
  throw new UserError(
    `This change is ${withCommas(total)} lines to review, past the limit of ${withCommas(MAX_LINES)}; nothing was sent. Its longest file is ${longest?.path}.`,
    "Review it in smaller steps, or list generated files under `ignore`.",
  );
}

function countLines(text: string): number {
  let lines = 0;
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) lines++;
  return lines;
}

function refuseIfTooLarge(patches: FilePatch[], maxBytes: number): void {
  const sizes = patches.map(({ path, patch }) => ({ path, bytes: Buffer.byteLength(patch) }));
  const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total <= maxBytes) return;
  const [largest] = sizes.toSorted((a, b) => b.bytes - a.bytes);
  throw new UserError(
    `This change is ${withCommas(total)} bytes to review, past the limit of ${withCommas(maxBytes)}; nothing was sent. Its largest file is ${largest?.path}.`,
    "Review it in smaller steps, list generated files under `ignore`, or raise `maxTotalBytes`.",
  );
}
