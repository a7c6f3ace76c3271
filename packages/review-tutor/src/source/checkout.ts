import type { ChangedFile, Input } from "../change/input.ts";
import { type Repository, resolveCommit } from "../helpers/git/repository.ts";
import { digestOf } from "../store/digest.ts";
import { readFiles } from "./git.ts";

/** Whether the files on disk are, right now, the new side of this change. */
export async function isCheckedOut(repository: Repository, input: Input): Promise<boolean> {
  const { base, head, files } = input;
  if (head !== undefined) {
    const isHead = (await resolveCommit(repository, "HEAD")) === head;
    return isHead && differsBy(repository, head, []);
  }
  return base !== undefined && differsBy(repository, base, files);
}

async function differsBy(
  repository: Repository,
  base: string,
  expected: ChangedFile[],
): Promise<boolean> {
  try {
    const { files } = await readFiles(repository, { base, head: "worktree" });
    return files.map(digestOf).sort().join() === expected.map(digestOf).sort().join();
  } catch {
    // A merge in progress or a pruned base: whatever is on disk, it is not known to be this change.
    repository.signal?.throwIfAborted();
    return false;
  }
}
