import { beforeDeadline, gitRecords, SEPARATOR } from "../../../change/git-records.ts";
import { LIST_CHANGES, prefetchBlobs } from "../../../change/partial-clone.ts";
import { MODES } from "../../../helpers/git/modes.ts";
import { type PatchHunk, parseHunks, parseRawPatch } from "../../../helpers/git/patch.ts";
import type { Repository } from "../../../helpers/git/repository.ts";
import { literalPath } from "../../../helpers/git/run.ts";
import { CONTEXT_LINES } from "../text/blocks.ts";
import type { RelatedCommit } from "./follow-files.ts";

export interface PastPatch {
  related: RelatedCommit;
  /** What the commit did to each followed file, by the file's path in the change. */
  files: { path: string; hunks: PatchHunk[] }[];
}

const COMMITS_PER_CALL = 2000;
/** What every system allows on a command line. Past it, git diffs all files and we pick ours. */
const MAX_PATHSPEC_LENGTH = 30_000;
/** One commit's patch to one file. A larger one is a generated file or an import, not a fix. */
const MAX_PATCH_LENGTH = 256 * 1024;
const DIFF_TREE = [
  // Walking back in time, git never needs an old delta base again, and a small cache is faster.
  ["-c", "core.deltaBaseCacheLimit=8m"],
  ["diff-tree", "--stdin", "--no-commit-id", "--root", "-r", "-M", "--text"],
  ["--raw", "-z", "--patch", `-U${CONTEXT_LINES}`],
].flat();

/** The commits' patches in their order, one in memory at a time, until the deadline. */
export async function* readPatches(
  repository: Repository,
  commits: RelatedCommit[],
  deadline?: AbortSignal,
): AsyncGenerator<PastPatch> {
  await beforeDeadline(repository, deadline, (timed) =>
    prefetchBlobs(timed, commits.map(request).join(""), ["--", ...pathspec(commits)]),
  );
  for (let start = 0; start < commits.length; start += COMMITS_PER_CALL) {
    const batch = commits.slice(start, start + COMMITS_PER_CALL);
    const args = [...DIFF_TREE, "--", ...pathspec(batch)];
    const input = batch.map(request).join("");
    for await (const record of gitRecords(repository, args, { input, deadline })) {
      const related = batch.shift();
      if (related) yield { related, files: followedFiles(record, related) };
    }
  }
}

/** For each commit, the ids of the versions of the followed files that it replaced. */
export async function readReplacedBlobs(
  repository: Repository,
  commits: RelatedCommit[],
): Promise<string[][]> {
  const args = [...LIST_CHANGES, "--", ...pathspec(commits)];
  const ids: string[][] = [];
  for await (const record of gitRecords(repository, args, {
    input: commits.map(request).join(""),
  })) {
    ids.push(parseRawPatch(record).map(({ oldId }) => oldId));
  }
  return ids;
}

/** Git copies a line that names no commit to its output. */
function request({ entry }: RelatedCommit): string {
  const commits = `${entry.commit} ${entry.parent}`.trim();
  return `${commits}\n${SEPARATOR}`;
}

function pathspec(commits: RelatedCommit[]): string[] {
  const paths = commits.flatMap(({ entry, names }) => {
    const renames = entry.renames?.filter(([path]) => names.has(path)) ?? [];
    return [...names.keys(), ...renames.flat()];
  });
  const specs = [...new Set(paths)].map(literalPath);
  return specs.join(" ").length > MAX_PATHSPEC_LENGTH ? [] : specs;
}

function followedFiles(record: Buffer, { names }: RelatedCommit): PastPatch["files"] {
  return parseRawPatch(record).flatMap(({ path, patch, oldMode, newMode }) => {
    if ([oldMode, newMode].includes(MODES.submodule)) return [];
    const name = names.get(path);
    if (name === undefined || patch.length > MAX_PATCH_LENGTH || patch.includes("\0")) return [];
    return [{ path: name, hunks: parseHunks(patch) }];
  });
}
