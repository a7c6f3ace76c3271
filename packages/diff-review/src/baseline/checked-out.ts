import { join } from "node:path";
import { readContent } from "../changes/contents.ts";
import { MODES } from "../helpers/git/modes.ts";
import { parseRawPatch } from "../helpers/git/patch.ts";
import { git, type GitContext } from "../helpers/git/run.ts";
import { withScratchFolder } from "../helpers/git/scratch-index.ts";
import { MEBIBYTE } from "../helpers/snapshot/base/limits.ts";
import { diskPath, type RawPath, rawPath } from "../helpers/snapshot/base/paths.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import { writeObject } from "../helpers/snapshot/objects/loose.ts";
import type { TreeEdits } from "../helpers/snapshot/objects/tree-paths.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";

const MAX_FILE_BYTES = 256 * MEBIBYTE;

/** The flags of the listing that `parseSides` takes. */
export const LISTING = ["--raw", "-z", "--no-renames"];

/** Both sides of each file that git listed. Submodules are left to their own repository. */
export function parseSides(listing: Buffer): { old: TreeEdits; new: TreeEdits } {
  const sides = { old: new Map(), new: new Map() } satisfies Record<string, TreeEdits>;
  const entryOf = (mode: string, id: string) => (mode === MODES.absent ? undefined : { mode, id });
  for (const { path, rawPaths, oldMode, oldId, newMode, newId } of parseRawPatch(listing)) {
    if (oldMode === MODES.submodule || newMode === MODES.submodule) continue;
    const raw = rawPaths?.[0] ?? rawPath(path);
    sides.old.set(raw, entryOf(oldMode, oldId));
    sides.new.set(raw, entryOf(newMode, newId));
  }
  return sides;
}

/**
 * Copies files of a repository into the store as a checkout would write them, since the store holds
 * raw bytes. One that `isStored` already keeps its id. The caller holds the store's lock.
 */
export async function storeCheckedOut(
  store: Store,
  repository: GitContext,
  files: TreeEdits,
  isStored: (path: RawPath, id: string) => boolean,
): Promise<TreeEdits> {
  const missing = [...files].flatMap(([path, entry]) =>
    entry && !isStored(path, entry.id) ? { path, ...entry } : [],
  );
  if (missing.length === 0) return files;

  return withScratchFolder(async (folder) => {
    const env = { GIT_INDEX_FILE: join(folder, "index") };
    const list = missing.map(({ path, mode, id }) => `${mode} ${id}\t${path}\0`).join("");
    const input = Buffer.from(list, "latin1");
    await git(repository, ["update-index", "-z", "--index-info"], { env, input });
    // A filter may fail. A file that is missing here is shown whole, which hides nothing.
    const checkOut = ["checkout-index", "--all", `--prefix=${folder}/files/`];
    await git(repository, checkOut, { env, answers: [1, 128] });
    const stored = new Map(files);
    for (const { path } of missing) {
      const file = diskPath(join(folder, "files"), path);
      const content =
        (tryLstat(file)?.size ?? 0) > MAX_FILE_BYTES ? undefined : await readContent(file);
      stored.set(
        path,
        content && { mode: content.mode, id: writeObject(store, "blob", content.bytes) },
      );
    }
    return stored;
  });
}
