import { hash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { UserError } from "@pugi/host/errors";
import { writePrivate } from "@pugi/host/storage/files";
import { pugiHome } from "@pugi/host/storage/home";
import type { Repository } from "../git/repository.ts";
import { type Limits, LIMITS } from "./limits.ts";

/** A private git repository that holds the checkpoints of one folder. The git helpers can read it. */
export interface Store extends Repository {
  /** The user's folder. */
  worktree: string;
  limits: Limits;
  /** The process has an event loop that others need, so files are swept on another thread. */
  resident: boolean;
}

/** Each format has a folder of its own, so plugins of different releases never block each other. */
const FORMAT = "v1";

const GIT_FILES = {
  config: "[core]\n\trepositoryformatversion = 0\n[gc]\n\tauto = 0\n\tpruneExpire = never\n",
  HEAD: "ref: refs/heads/unused\n",
};

/** The store of the worktree that `cwd` is in, or of `cwd` itself when it is in none. */
export async function openStore(
  host: Pick<Host, "cwd"> & Partial<Pick<Host, "signal" | "resident">>,
): Promise<Store> {
  const worktree = findWorktree(realpathSync.native(host.cwd));
  const root = pugiHome("snapshots", FORMAT, fileNameFor(worktree, basename(worktree)));
  const gitDir = join(root, ".git");
  for (const [name, content] of Object.entries(GIT_FILES)) {
    if (!existsSync(join(gitDir, name))) await writePrivate(join(gitDir, name), content);
  }
  for (const folder of ["refs", "objects/pack"]) {
    mkdirSync(join(gitDir, folder), { recursive: true, mode: 0o700 });
  }
  return {
    root,
    gitDir,
    commonDir: gitDir,
    isShallow: false,
    objectFormat: "sha1",
    signal: host.signal,
    worktree,
    limits: LIMITS,
    resident: host.resident !== undefined,
  };
}

/** A safe file name that stands for any text, with a hint for someone who browses the store. */
export function fileNameFor(key: string, hint = key): string {
  return `${hint.replace(/\W+/g, "-").slice(0, 40)}-${hash("sha256", key).slice(0, 16)}`;
}

function findWorktree(cwd: string): string {
  const home = existsSync(homedir()) ? realpathSync.native(homedir()) : homedir();
  function isTooWide(folder: string): boolean {
    return folder === dirname(folder) || `${home}${sep}`.startsWith(`${folder}${sep}`);
  }

  if (isTooWide(cwd)) {
    throw new UserError(
      `Checkpoints are off in ${cwd}, because it is or holds your home folder.`,
      "Start in a project's folder.",
    );
  }
  // The search stops below the home folder, which may be a repository of dotfiles.
  for (let folder = cwd; !isTooWide(folder); folder = dirname(folder)) {
    if (isRepositoryTop(folder)) return folder;
  }
  return cwd;
}

/** Git passes over a `.git` folder with no HEAD, such as the empty one that a sandbox mounts. */
export function isRepositoryTop(folder: string): boolean {
  const marker = join(folder, ".git");
  return statSync(marker, { throwIfNoEntry: false })?.isFile() || existsSync(join(marker, "HEAD"));
}
