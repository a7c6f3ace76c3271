// Generated copy of packages/helpers/src/snapshot/store/store.ts. Edit that file and run `pnpm sync`.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { ignoreMissing, UserError } from "@pugi/toolkit/errors";
import { pugiHome } from "@pugi/toolkit/storage/home";
import type { Repository } from "../../git/repository.ts";
import { holdLock } from "../../lock/lock.ts";
import { type Limits, LIMITS } from "../base/limits.ts";
import { isRegularFile } from "../base/stat.ts";
import { followMove, labelStore } from "./moves.ts";

/** A private git repository that holds the checkpoints of one folder. The git helpers can read it. */
export interface Store extends Repository {
  /** The user's folder. */
  worktree: string;
  limits: Limits;
  /** The process has an event loop that others need, so files are scanned on another thread. */
  resident: boolean;
}

/** Each format has a folder of its own, so plugins of different releases never block each other. */
const FORMAT = "v1";

// No ref names our objects, so a `git gc` run here must leave them alone.
const GIT_CONFIG =
  "[core]\n\trepositoryformatversion = 0\n[gc]\n\tauto = 0\n\tpruneExpire = never\n";

export class RefusedFolderError extends UserError {
  override name = "RefusedFolderError";
}

type StoreContext = Pick<Host, "cwd"> & Partial<Pick<Host, "signal" | "resident">>;

/** The store of the worktree that `cwd` is in, or of `cwd` itself when it is in none. */
export async function openStore(host: StoreContext): Promise<Store> {
  const cwd = realpathSync.native(host.cwd);
  if (containsHome(cwd)) {
    throw new RefusedFolderError(
      `Checkpoints are off in ${cwd}, because it is or holds your home folder.`,
      "Start in a project's folder.",
    );
  }
  const store = locateStore(cwd, host);
  await labelStore(store, { ".git/config": GIT_CONFIG, ".git/HEAD": "ref: refs/heads/unused\n" });
  for (const folder of ["refs", "objects/pack"]) {
    mkdirSync(join(store.gitDir, folder), { recursive: true, mode: 0o700 });
  }
  return store;
}

/** The same store if it exists. None is created. */
export function findStore(host: StoreContext): Store | undefined {
  const store = locateStore(realpathSync.native(host.cwd), host);
  return existsSync(store.gitDir) ? store : undefined;
}

function locateStore(cwd: string, { signal, resident }: StoreContext): Store {
  const worktree = findWorktree(cwd);
  const root = pugiHome("snapshots", FORMAT, fileNameFor(worktree, basename(worktree)));
  followMove({ root, worktree });
  const gitDir = join(root, ".git");
  return {
    root,
    gitDir,
    commonDir: gitDir,
    isShallow: false,
    objectFormat: "sha1",
    signal,
    worktree,
    limits: LIMITS,
    resident: resident !== undefined,
  };
}

/** Runs `work` while nobody else writes to the store. */
export function withLock<Result>(store: Store, work: () => Promise<Result>): Promise<Result> {
  const lock = {
    folder: join(store.root, "locks"),
    guards: "the checkpoint store",
    deadlineMs: store.limits.lockDeadlineMs,
    signal: store.signal,
  };
  return holdLock(lock, work);
}

/** A safe file name that stands for any text, with a hint for someone who browses the store. */
export function fileNameFor(key: string, hint = key): string {
  return `${hint.replace(/\W+/g, "-").slice(0, 40)}-${hash("sha256", key).slice(0, 16)}`;
}

/** The paths of the records in one of the store's folders, less the temporary files among them. */
export async function listFiles(store: Store, folder: string, ending: string): Promise<string[]> {
  const names = (await readdir(join(store.root, folder)).catch(ignoreMissing)) ?? [];
  return names
    .filter((name) => name.endsWith(ending))
    .map((name) => join(store.root, folder, name));
}

function containsHome(folder: string): boolean {
  const home = existsSync(homedir()) ? realpathSync.native(homedir()) : homedir();
  return folder === dirname(folder) || `${home}${sep}`.startsWith(`${folder}${sep}`);
}

function findWorktree(cwd: string): string {
  // The search stops below the home folder, which may be a repository of dotfiles.
  for (let folder = cwd; !containsHome(folder); folder = dirname(folder)) {
    if (isRepositoryTop(folder)) return folder;
  }
  return cwd;
}

/** Git passes over a `.git` folder with no HEAD, such as the empty one that a sandbox mounts. */
export function isRepositoryTop(folder: string): boolean {
  const marker = join(folder, ".git");
  return isRegularFile(marker) || existsSync(join(marker, "HEAD"));
}
