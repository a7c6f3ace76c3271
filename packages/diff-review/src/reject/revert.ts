import { UserError } from "@pugi/toolkit/errors";
import {
  checkedOutArguments,
  type Content,
  holdsRawBytes,
  readBlob,
  readContent,
  revertLines,
} from "../changes/contents.ts";
import { type FileDiff, rawPathsOf } from "../changes/file.ts";
import { isChanged, type Line, type Side } from "../helpers/diff/lines.ts";
import { isFileMode, MODES } from "../helpers/git/modes.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { git, gitBytes } from "../helpers/git/run.ts";
import { diskPath } from "../helpers/snapshot/base/paths.ts";
import { changedSince, type Edit } from "./edits.ts";

const NOTHING = Buffer.alloc(0);

/** The edits that put these changed lines back, or without any the whole file, name and mode too. */
export async function revertingEdits(
  root: string,
  file: FileDiff,
  lines?: Line[],
): Promise<Edit[]> {
  const { entry, repository } = file;
  const isSubmodule = [entry.oldMode, entry.newMode].includes(MODES.submodule);
  if (!repository || entry.patch === "" || isSubmodule) {
    throw new UserError("This entry cannot be rejected.", "Move to a changed file.");
  }
  const [oldPath = "", path = oldPath] = rawPathsOf(file);
  const from = await readContent(diskPath(root, path));
  if (!(await isAsShown(repository, file, from))) throw changedSince(path);
  const old = await readOld(repository, file);

  if (!lines) {
    return oldPath === path
      ? [{ path, from, to: old }]
      : [
          { path, from },
          { path: oldPath, to: old },
        ];
  }
  const sides = { old: old?.bytes ?? NOTHING, new: from?.bytes ?? NOTHING };
  // A remark says that the lines are those of what a filter stores, such as a pointer of Git LFS.
  const hasTextLines =
    entry.remark === undefined &&
    [old, from].every((side) => !side || isFileMode(side.mode)) &&
    !sides.old.includes(0) &&
    !sides.new.includes(0);
  const chosen = new Set(lines);
  const coversAll = file.lines.filter(isChanged).every((line) => chosen.has(line));
  if (coversAll && (!old || !from || !hasTextLines)) return [{ path, from, to: old }];
  if (!hasTextLines) {
    throw new UserError("This file can be rejected only as a whole.", "Press R on its header.");
  }
  // Where git converts line endings, the working file may have others than a checkout would give it.
  if (from && !holdsRawBytes(repository)) sides.old = withEndingsOf(file, sides);
  const bytes = revertLines(sides, file.hunks, (line) => chosen.has(line));
  return [{ path, from, to: { mode: from?.mode ?? entry.oldMode, bytes } }];
}

/** The old side with the new side's line endings, unless they are mixed or part of the change. */
function withEndingsOf({ lines }: FileDiff, sides: Record<Side, Buffer>): Buffer {
  const [old, current] = [sides.old.toString("latin1"), sides.new.toString("latin1")];
  const isCrlf = (text: string): boolean => text.includes("\r\n") && !/(?<!\r)\n/.test(text);
  const showsEndings = lines.some(({ text }) => text.endsWith("\r"));
  if (showsEndings || !current.includes("\n")) return sides.old;
  if (isCrlf(current)) return Buffer.from(old.replace(/\r?\n/g, "\r\n"), "latin1");
  return current.includes("\r\n") ? sides.old : Buffer.from(old.replaceAll("\r\n", "\n"), "latin1");
}

async function readOld(
  repository: Repository,
  { entry, path }: FileDiff,
): Promise<Content | undefined> {
  const { oldMode: mode, oldId, oldPath = path } = entry;
  if (mode === MODES.absent) return undefined;
  if (mode === MODES.link) return { mode, bytes: await readBlob(repository, oldId) };
  return {
    mode,
    bytes: await gitBytes(repository, checkedOutArguments(repository, oldId, oldPath)),
  };
}

/** Git may have compared the file as it is, or after converting it. */
async function isAsShown(
  repository: Repository,
  file: FileDiff,
  current?: Content,
): Promise<boolean> {
  const isDeleted = file.entry.newMode === MODES.absent;
  if (isDeleted || !current) return isDeleted && !current;
  const ways = ["--no-filters", ...(holdsRawBytes(repository) ? [] : [`--path=${file.path}`])];
  for (const way of ways) {
    const id = await git(repository, ["hash-object", "--stdin", way], { input: current.bytes });
    if (id.trim() === file.newId) return true;
  }
  return false;
}
