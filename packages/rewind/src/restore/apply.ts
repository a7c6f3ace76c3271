import {
  chmodSync,
  closeSync,
  lchownSync,
  mkdirSync,
  openSync,
  type PathLike,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { MODES } from "../helpers/git/modes.ts";
import {
  childPath,
  diskPath,
  parentOf,
  type RawPath,
  displayPath,
} from "../helpers/snapshot/base/paths.ts";
import { isSameSignature, tryLstat } from "../helpers/snapshot/base/stat.ts";
import { PERMISSIONS } from "../helpers/snapshot/objects/manifest.ts";
import { isFolder, type PathState } from "../history/snapshot-view.ts";
import type { Step } from "./plan.ts";
import type { StagingFile } from "./staging.ts";

export interface ApplyContext {
  worktree: string;
  stage: Pick<StagingFile, "chunks">;
  /** A file is written under this name beside its place, and then renamed. */
  draftName: string;
}

const OWNER_ACCESS = 0o700;

/** Carries out a plan. Wherever it stops, every file is whole. */
export function applySteps(context: ApplyContext, steps: Step[]): void {
  const finalModes = new Map<RawPath, number>();
  try {
    for (const path of foldersOf(steps)) unlock(context, path, finalModes);
    for (const step of steps.toReversed()) {
      if (step.from && (!step.to || isFolder(step.from) !== isFolder(step.to))) {
        remove(context, step);
      }
    }
    for (const step of steps) {
      const { path, from, to } = step;
      if (to && isFolder(to)) {
        if (!isFolder(from)) mkdirSync(diskPath(context.worktree, path), { mode: OWNER_ACCESS });
        finalModes.set(path, to.permissions);
      } else if (to) {
        write(context, step, to);
      }
    }
  } finally {
    for (const path of [...finalModes.keys()].sort().reverse()) {
      const place = diskPath(context.worktree, path);
      if (tryLstat(place)?.isDirectory()) chmodSync(place, finalModes.get(path) ?? OWNER_ACCESS);
    }
  }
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

function write(context: ApplyContext, step: Step, { id, mode, permissions }: PathState): void {
  const place = diskPath(context.worktree, step.path);
  const tempFile = diskPath(context.worktree, childPath(parentOf(step.path), context.draftName));
  try {
    if (mode === MODES.link) symlinkSync(Buffer.concat([...context.stage.chunks(id)]), tempFile);
    else writeTempFile(tempFile, context.stage.chunks(id));
    const old = assertUnchanged(place, step);
    // An agent in a container is often root, and the files are not.
    if (old && process.getuid?.() === 0) lchownSync(tempFile, old.uid, old.gid);
    if (mode !== MODES.link) chmodSync(tempFile, permissions);
    renameSync(tempFile, place);
  } catch (error) {
    rmSync(tempFile, { force: true });
    throw error;
  }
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
function assertUnchanged(place: PathLike, { path, from }: Step): Stats | undefined {
  const stats = tryLstat(place);
  // Replacing one name of a file moves the change time of its other hard links.
  const isUnchanged =
    from && isSameSignature(stats, { ...from.signature, ctimeMs: stats?.ctimeMs ?? 0 });
  if (!stats || isUnchanged) return stats;
  throw new Error(`${displayPath(path)} changed during the restore and was not touched`);
}
