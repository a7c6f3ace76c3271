import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { hasCode } from "@pugi/toolkit/errors";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { isRegularFile } from "../base/stat.ts";

/** Holds the path of the user's folder, so that the store of a deleted project can be found. */
const WORKTREE_FILE = "worktree";
/** Holds what still identifies that folder after it is renamed. */
const FOLDER_ID_FILE = "folder-id";

export interface StoreOfFolder {
  root: string;
  worktree: string;
}

/** An inode number is given out again, so without a time of birth the id is empty. */
function folderId(folder: string): string {
  const stats = statSync(folder, { bigint: true, throwIfNoEntry: false });
  const isBirthKnown = stats && stats.birthtimeNs > 0n;
  return isBirthKnown ? `${stats.ino} ${stats.birthtimeNs}` : "";
}

/** Records whose data is in `root`, beside any other files that never change. */
export async function labelStore(
  { root, worktree }: StoreOfFolder,
  others: Record<string, string> = {},
): Promise<void> {
  const files = { [WORKTREE_FILE]: worktree, [FOLDER_ID_FILE]: folderId(worktree), ...others };
  for (const [name, content] of Object.entries(files)) {
    if (read(root, name) !== content) await writePrivate(join(root, name), content);
  }
}

/** If this folder had a store under an earlier name, moves that store to `root`. */
export function followMove({ root, worktree }: StoreOfFolder): void {
  if (existsSync(root)) return;
  const id = folderId(worktree);
  const earlier = listStores(dirname(root)).find((store) => {
    // A second mount of a folder has the same id.
    return id !== "" && read(store.root, FOLDER_ID_FILE) === id && folderId(store.worktree) !== id;
  });
  try {
    if (earlier) renameSync(earlier.root, root);
  } catch (error) {
    // Another plugin was first.
    if (!hasCode(error, "ENOENT")) throw error;
  }
}

/** The stores beside this one whose folder is gone. */
export function orphanedStores({ root }: StoreOfFolder): StoreOfFolder[] {
  return listStores(dirname(root)).filter(({ worktree }) => !existsSync(worktree));
}

/** Where else the checkpoints may be: in a folder around this one, or left behind by a move to another disk. */
export function describeOtherStores(store: StoreOfFolder): string[] {
  const isAlike = (other: string) =>
    [basename, dirname].some((part) => part(other) === part(store.worktree));
  return listStores(dirname(store.root))
    .filter(({ root }) => existsSync(join(root, "logs")))
    .flatMap(({ root, worktree }) => {
      if (store.worktree.startsWith(worktree + sep)) {
        return `If the agent was started in ${worktree}, run rewind there.`;
      }
      return isAlike(worktree) && !existsSync(worktree)
        ? `If this project was ${worktree}, its checkpoints are in ${root}. Move it back to use them.`
        : [];
    });
}

function listStores(folder: string): StoreOfFolder[] {
  const roots = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return roots
    .map((root) => ({ root, worktree: read(root, WORKTREE_FILE) }))
    .filter(({ worktree }) => worktree !== "");
}

function read(root: string, name: string): string {
  const path = join(root, name);
  return existsSync(path) && isRegularFile(path) ? readFileSync(path, "utf8") : "";
}
