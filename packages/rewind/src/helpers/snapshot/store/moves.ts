// Generated copy of packages/helpers/src/snapshot/store/moves.ts. Edit that file and run `pnpm sync`.
import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hasCode } from "@pugi/toolkit/errors";
import { isRegularFile } from "../base/stat.ts";

/** Holds the path of the user's folder, so that the store of a deleted project can be found. */
export const WORKTREE_FILE = "worktree";
/** Holds what still identifies that folder after it is renamed. */
export const FOLDER_ID_FILE = "folder-id";

export interface StoreOfFolder {
  root: string;
  worktree: string;
}

/** An inode number is given out again, so without a time of birth the id is empty. */
export function folderId(folder: string): string {
  const stats = statSync(folder, { bigint: true, throwIfNoEntry: false });
  const isBirthKnown = stats && stats.birthtimeNs > 0n;
  return isBirthKnown ? `${stats.ino} ${stats.birthtimeNs}` : "";
}

/** If this folder had a store under an earlier name, moves that store to `root`. */
export function followMove(worktree: string, root: string): void {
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

/** Where the checkpoints may be after a move that `followMove` cannot see, such as one to another disk. */
export function describeOrphans(store: StoreOfFolder): string[] {
  const isAlike = (other: string) =>
    [basename, dirname].some((part) => part(other) === part(store.worktree));
  return orphanedStores(store)
    .filter(({ root, worktree }) => isAlike(worktree) && existsSync(join(root, "logs")))
    .map(
      ({ root, worktree }) =>
        `If this project was ${worktree}, its checkpoints are in ${root}. Move it back to use them.`,
    );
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
