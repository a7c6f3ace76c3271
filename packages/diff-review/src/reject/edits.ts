// The only code of this plugin that writes to the user's files.

import { access, chmod, constants, mkdir, rm, symlink, writeFile } from "node:fs/promises";
import { UserError } from "@pugi/toolkit/errors";
import { type Content, mergeBytes, readContent } from "../changes/contents.ts";
import { isFileMode, MODES } from "../helpers/git/modes.ts";
import {
  diskPath,
  displayPath,
  parentOf,
  type RawPath,
  withAncestors,
} from "../helpers/snapshot/base/paths.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";

/** A side is absent where there is no file. */
export interface Edit {
  path: RawPath;
  from?: Content;
  to?: Content;
}

const EXECUTE = 0o111;
const READ = 0o444;

export function changedSince(path: RawPath): UserError {
  return new UserError(`${displayPath(path)} has a newer edit.`, "Nothing was changed.");
}

/** Makes all of the edits or none. A newer edit to other lines is kept, and any other refuses. */
export async function applyEdits(root: string, edits: Edit[]): Promise<void> {
  const due: Edit[] = [];
  for (const edit of edits) {
    const current = await readContent(diskPath(root, edit.path));
    refuseObstacles(root, edit.path, current);
    await refuseReadOnly(root, edit, current);
    due.push({ path: edit.path, from: current, to: await rebased(edit, current) });
  }
  // A renamed file gets its other name before it loses this one.
  for (const edit of due.toSorted((one, other) => Number(!one.to) - Number(!other.to))) {
    await write(root, edit);
  }
}

/** A link in place of a folder would lead the write out of the project. */
function refuseObstacles(root: string, path: RawPath, current?: Content): void {
  const obstacle = withAncestors(path).find((name) => {
    const stats = tryLstat(diskPath(root, name));
    return stats && (name === path ? !current : !stats.isDirectory());
  });
  if (obstacle === undefined) return;
  throw new UserError(`${displayPath(obstacle)} is in the way.`, "Reject or move that first.");
}

async function refuseReadOnly(root: string, { path, to }: Edit, current?: Content): Promise<void> {
  const folders = ["", ...withAncestors(parentOf(path))];
  const changed = staysFile(current, to)
    ? path
    : folders.findLast((name) => tryLstat(diskPath(root, name)));
  await access(diskPath(root, changed ?? ""), constants.W_OK).catch((cause: unknown) => {
    const name = displayPath(changed || ".");
    throw new UserError(`${name} is read-only.`, "Nothing was changed.", { cause });
  });
}

function staysFile(from?: Content, to?: Content): boolean {
  return [from, to].every((side) => side && isFileMode(side.mode));
}

async function rebased({ path, from, to }: Edit, current?: Content): Promise<Content | undefined> {
  if (!from && !current) return to;
  if (!from || !current || from.mode !== current.mode) throw changedSince(path);
  if (from.bytes.equals(current.bytes)) return to;
  const canMerge = to && staysFile(from, to);
  const bytes =
    canMerge && (await mergeBytes({ ours: current.bytes, base: from.bytes, theirs: to.bytes }));
  if (!to || !bytes) throw changedSince(path);
  return { ...to, bytes };
}

/** A file is rewritten in place, so that it keeps its owner and its permissions. */
async function write(root: string, { path, from, to }: Edit): Promise<void> {
  const file = diskPath(root, path);
  const isInPlace = from && staysFile(from, to);
  if (from && !isInPlace) await rm(file);
  if (!to) return;
  await mkdir(diskPath(root, parentOf(path)), { recursive: true });
  if (to.mode === MODES.link) return symlink(to.bytes, file);

  const isExecutable = to.mode === MODES.executable;
  const mode = to.permissions ?? (isExecutable ? 0o777 : 0o666);
  await writeFile(file, to.bytes, { mode, flag: isInPlace ? "w" : "wx" });
  if (!isInPlace || from.mode === to.mode) return;
  const { permissions = mode } = from;
  // As git does, whoever may read the file may run it.
  await chmod(
    file,
    isExecutable ? permissions | ((permissions & READ) >> 2) : permissions & ~EXECUTE,
  );
}
