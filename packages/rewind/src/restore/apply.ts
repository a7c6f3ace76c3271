import {
  chmodSync,
  closeSync,
  lchownSync,
  lstatSync,
  mkdirSync,
  openSync,
  type PathLike,
  renameSync,
  rmdirSync,
  type Stats,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { hasCode, messageOf } from "@pugi/toolkit/errors";
import { MODES } from "../helpers/git/modes.ts";
import {
  childPath,
  diskPath,
  parentOf,
  type RawPath,
  withAncestors,
} from "../helpers/snapshot/base/paths.ts";
import { isSameSignature, tryLstat } from "../helpers/snapshot/base/stat.ts";
import { PERMISSIONS } from "../helpers/snapshot/objects/manifest.ts";
import { isFolder } from "../helpers/snapshot/objects/tree.ts";
import { type PathState } from "../history/snapshot-view.ts";
import type { Step } from "./plan.ts";
import type { StagingFile } from "./staging.ts";

export interface ApplyContext {
  worktree: string;
  stage: Pick<StagingFile, "chunks">;
  /** A file is written under this name beside its place, and then renamed. */
  draftName: string;
}

/** A path that could not be restored. */
export interface Failure {
  path: RawPath;
  reason: string;
}

const OWNER_ACCESS = 0o700;
/** Faults of the disk and not of one path. To go on would only empty more folders. */
const FATAL_CODES = ["ENOSPC", "EDQUOT", "EIO"];

const REASONS: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "not permitted, or in use",
  EBUSY: "in use",
  EROFS: "read-only file system",
  ENOTEMPTY: "the folder is not empty",
};

/** Carries out a plan, and goes on past a path that fails. Wherever it stops, every file is whole. */
export function applySteps(context: ApplyContext, steps: Step[]): Failure[] {
  const failures = new Map<RawPath, string>();
  function attempt(path: RawPath, work: () => void): void {
    // What failed to become a folder may still be a link, which nothing may be written through.
    const failed = withAncestors(path).find((ancestor) => failures.has(ancestor));
    if (failed !== undefined) {
      failures.set(path, failures.get(failed) ?? "");
      return;
    }
    try {
      work();
    } catch (error) {
      if (hasCode(error, ...FATAL_CODES)) throw error;
      failures.set(path, REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error));
    }
  }

  const finalModes = new Map<RawPath, number>();
  try {
    for (const path of foldersOf(steps)) attempt(path, () => unlock(context, path, finalModes));
    for (const step of steps.toReversed()) {
      const isInTheWay = step.from && (!step.to || isFolder(step.from) !== isFolder(step.to));
      if (isInTheWay) attempt(step.path, () => remove(context, step));
    }
    for (const step of steps) {
      const { path, from, to } = step;
      if (!to) continue;
      attempt(path, () => {
        if (!isFolder(to)) return write(context, step, to);
        if (!isFolder(from)) makeFolder(context, step);
        finalModes.set(path, to.permissions);
      });
    }
  } finally {
    for (const path of [...finalModes.keys()].sort().reverse()) {
      const place = diskPath(context.worktree, path);
      const mode = finalModes.get(path) ?? OWNER_ACCESS;
      if (tryLstat(place)?.isDirectory()) attempt(path, () => chmodSync(place, mode));
    }
  }
  return [...failures].map(([path, reason]) => ({ path, reason }));
}

/** The folders in which the steps make or remove something. */
export function foldersOf(steps: Step[]): RawPath[] {
  return [...new Set(steps.map(({ path }) => parentOf(path)))];
}

function unlock(context: ApplyContext, folder: RawPath, finalModes: Map<RawPath, number>): void {
  const place = diskPath(context.worktree, folder);
  const stats = tryLstat(place);
  if (!stats?.isDirectory() || (stats.mode & OWNER_ACCESS) === OWNER_ACCESS) return;
  chmodSync(place, stats.mode | OWNER_ACCESS);
  finalModes.set(folder, stats.mode & PERMISSIONS);
}

function remove(context: ApplyContext, step: Step): void {
  const place = diskPath(context.worktree, step.path);
  if (isFolder(step.from)) rmdirSync(place);
  else if (assertUnchanged(place, step)) unlinkSync(place);
}

function makeFolder({ worktree, draftName }: ApplyContext, { path, renameFrom }: Step): void {
  const place = diskPath(worktree, path);
  if (renameFrom !== undefined) {
    // Some file systems take a rename that only changes the case for no change.
    const aside = diskPath(worktree, path + draftName);
    renameSync(diskPath(worktree, renameFrom), aside);
    renameSync(aside, place);
  } else if (!tryLstat(place)?.isDirectory()) {
    mkdirSync(place, { mode: OWNER_ACCESS });
    giveOwner(place, tryLstat(diskPath(worktree, parentOf(path))));
  }
}

function write(context: ApplyContext, step: Step, { id, mode, permissions }: PathState): void {
  const folder = parentOf(step.path);
  const place = diskPath(context.worktree, step.path);
  const tempFile = diskPath(context.worktree, childPath(folder, context.draftName));
  try {
    if (mode === MODES.link) symlinkSync(Buffer.concat([...context.stage.chunks(id)]), tempFile);
    else writeTempFile(tempFile, context.stage.chunks(id));
    const old = assertUnchanged(place, step);
    giveOwner(tempFile, old ?? tryLstat(diskPath(context.worktree, folder)));
    if (mode !== MODES.link) chmodSync(tempFile, permissions);
    // Windows does not replace a read-only file.
    if (process.platform === "win32" && old?.isFile()) chmodSync(place, 0o666);
    renameSync(tempFile, place);
  } catch (error) {
    if (tryLstat(tempFile)) unlinkSync(tempFile);
    throw error;
  }
}

/** An agent in a container is often root, and the files are not. */
function giveOwner(place: PathLike, owner: Stats | undefined): void {
  if (process.getuid?.() !== 0 || !owner) return;
  const { uid, gid } = lstatSync(place);
  if (uid !== owner.uid || gid !== owner.gid) lchownSync(place, owner.uid, owner.gid);
}

function writeTempFile(tempFile: PathLike, chunks: Iterable<Buffer>): void {
  const file = openSync(tempFile, "wx", 0o600);
  try {
    for (const chunk of chunks) writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}

/** The last look before a file goes: it must still be the one that the undo point holds. */
function assertUnchanged(place: PathLike, { from }: Step): Stats | undefined {
  const stats = tryLstat(place);
  // Replacing one name of a file moves the change time of its other hard links.
  const isUnchanged =
    from && isSameSignature(stats, { ...from.signature, ctimeMs: stats?.ctimeMs ?? 0 });
  if (!stats || isUnchanged) return stats;
  throw new Error("it changed during the restore");
}
