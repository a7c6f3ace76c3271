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
import { PERMISSIONS } from "../helpers/snapshot/manifest.ts";
import {
  childPath,
  diskPath,
  parentOf,
  type RawPath,
  shownPath,
} from "../helpers/snapshot/paths.ts";
import { isSameStamp, look } from "../helpers/snapshot/stamp.ts";
import type { Step } from "./plan.ts";
import type { Stage } from "./staging.ts";
import { isFolder, type Item } from "./state.ts";

export interface Site {
  worktree: string;
  stage: Pick<Stage, "chunks">;
  /** A file is written under this name beside its place, and then renamed. */
  draftName: string;
}

const OWNER_ACCESS = 0o700;

/** Carries out a plan. Wherever it stops, every file is whole. */
export function applySteps(site: Site, steps: Step[]): void {
  const finalModes = new Map<RawPath, number>();
  try {
    for (const path of foldersOf(steps)) unlock(site, path, finalModes);
    for (const step of steps.toReversed()) {
      if (step.from && (!step.to || isFolder(step.from) !== isFolder(step.to))) remove(site, step);
    }
    for (const step of steps) {
      const { path, from, to } = step;
      if (to && isFolder(to)) {
        if (!isFolder(from)) mkdirSync(diskPath(site.worktree, path), { mode: OWNER_ACCESS });
        finalModes.set(path, to.permissions);
      } else if (to) {
        write(site, step, to);
      }
    }
  } finally {
    for (const path of [...finalModes.keys()].sort().reverse()) {
      const place = diskPath(site.worktree, path);
      if (look(place)?.isDirectory()) chmodSync(place, finalModes.get(path) ?? OWNER_ACCESS);
    }
  }
}

/** The folders in which the steps make or remove something. */
export function foldersOf(steps: Step[]): RawPath[] {
  return [...new Set(steps.map(({ path }) => parentOf(path)))];
}

function unlock(site: Site, folder: RawPath, finalModes: Map<RawPath, number>): void {
  const place = diskPath(site.worktree, folder);
  const stats = look(place);
  if (!stats?.isDirectory() || (stats.mode & OWNER_ACCESS) === OWNER_ACCESS) return;
  chmodSync(place, stats.mode | OWNER_ACCESS);
  finalModes.set(folder, stats.mode & PERMISSIONS);
}

function remove(site: Site, step: Step): void {
  const place = diskPath(site.worktree, step.path);
  if (isFolder(step.from)) rmdirSync(place);
  else if (confirmHeld(place, step)) unlinkSync(place);
}

function write(site: Site, step: Step, { id, mode, permissions }: Item): void {
  const place = diskPath(site.worktree, step.path);
  const draft = diskPath(site.worktree, childPath(parentOf(step.path), site.draftName));
  try {
    if (mode === MODES.link) symlinkSync(Buffer.concat([...site.stage.chunks(id)]), draft);
    else writeDraft(draft, site.stage.chunks(id));
    const old = confirmHeld(place, step);
    // An agent in a container is often root, and the files are not.
    if (old && process.getuid?.() === 0) lchownSync(draft, old.uid, old.gid);
    if (mode !== MODES.link) chmodSync(draft, permissions);
    renameSync(draft, place);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

function writeDraft(draft: PathLike, chunks: Iterable<Buffer>): void {
  const file = openSync(draft, "wx", 0o600);
  try {
    for (const chunk of chunks) writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}

/** The last look before a file goes: it must still be the one that the undo point holds. */
function confirmHeld(place: PathLike, { path, from }: Step): Stats | undefined {
  const stats = look(place);
  // Replacing one name of a file moves the change time of its other hard links.
  const isHeld = from && isSameStamp(stats, { ...from.stamp, ctimeMs: stats?.ctimeMs ?? 0 });
  if (!stats || isHeld) return stats;
  throw new Error(`${shownPath(path)} changed during the restore and was not touched`);
}
