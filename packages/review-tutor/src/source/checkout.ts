import type { Input } from "../change/input.ts";
import { type Repository, resolveCommit } from "../helpers/git/repository.ts";
import { digestOf } from "../store/digest.ts";
import { readFiles } from "./git.ts";

/** Whether the files on disk are, right now, the new side of this change. */
export async function isCheckedOut(repository: Repository, input: Input): Promise<boolean> {
  const { head, base } = input;
  if (base === undefined) return false;
  if (head !== undefined && head !== (await resolveCommit(repository, "HEAD"))) return false;
  try {
    const { files } = await readFiles(repository, { base: head ?? base, head: "worktree" });
    const expected = head === undefined ? input.files : [];
    return files.map(digestOf).sort().join() === expected.map(digestOf).sort().join();
  } catch {
    // A merge in progress or a pruned base: whatever is on disk, it is not known to be this change.
    repository.signal?.throwIfAborted();
    return false;
  }
}
