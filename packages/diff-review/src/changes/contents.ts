// The bytes of files, for work that has to be exact: marking some hunks, and rejecting them.

import { lstat, readFile, readlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { type Hunk, isChanged, type Line, pairLines } from "../helpers/diff/lines.ts";
import { MODES } from "../helpers/git/modes.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { type GitContext, gitBytes, GitError } from "../helpers/git/run.ts";
import { withScratchFolder } from "../helpers/git/scratch-index.ts";
import { PERMISSIONS } from "../helpers/snapshot/objects/manifest.ts";
import { gitMode } from "../helpers/snapshot/objects/tree.ts";

export interface Content {
  /** One of git's modes. The bytes of a link are its target. */
  mode: string;
  bytes: Buffer;
  /** Of a file that was read from the disk. */
  permissions?: number;
}

/** `undefined` when there is neither a file nor a link. */
export async function readContent(path: string | Buffer): Promise<Content | undefined> {
  const stats = await lstat(path).catch(ignoreMissing);
  if (stats?.isSymbolicLink()) return { mode: MODES.link, bytes: await readlink(path, "buffer") };
  if (!stats?.isFile()) return undefined;
  const permissions = stats.mode & PERMISSIONS;
  return { mode: gitMode(stats.mode), bytes: await readFile(path), permissions };
}

export function readBlob(context: GitContext, id: string): Promise<Buffer> {
  return gitBytes(context, ["cat-file", "blob", id]);
}

/** A checkpoint store holds files as they were on disk. A repository may convert them. */
export function holdsRawBytes(repository: Repository): boolean {
  return "worktree" in repository;
}

/** Makes git print a file as it would be on disk, with line endings and filters applied. */
export function checkedOutArguments(repository: Repository, id: string, path: string): string[] {
  if (holdsRawBytes(repository)) return ["cat-file", "blob", id];
  return ["cat-file", "--filters", `--path=${path}`, id];
}

/** The new side of a file, with some of its changed lines put back as the old side has them. */
export function revertLines(
  sides: { old: Buffer; new: Buffer },
  hunks: Hunk[],
  isReverted: (line: Line) => boolean,
): Buffer {
  const [old, current] = [linesWithEndings(sides.old), linesWithEndings(sides.new)];
  const parts: string[][] = [];
  let next = 1;
  for (const { lines, start, end } of hunks) {
    parts.push(current.slice(next - 1, Math.max(0, start.new - 1)));
    // In pairs, so that a line which is put back takes the place of the one that replaced it.
    for (const { old: removed, new: added } of pairLines(lines)) {
      if (removed?.old && isChanged(removed) && isReverted(removed)) {
        parts.push(old.slice(removed.old - 1, removed.old));
      }
      if (added?.new && !(isChanged(added) && isReverted(added))) {
        parts.push(current.slice(added.new - 1, added.new));
      }
    }
    next = Math.max(next, end.new);
  }
  const lines = [...parts.flat(), ...current.slice(next - 1)];
  // What was the last line of one side may now have others after it.
  const ending = lines.some((line) => line.endsWith("\r\n")) ? "\r\n" : "\n";
  const ended = lines.map((line, index) =>
    index === lines.length - 1 || line.endsWith("\n") ? line : line + ending,
  );
  return Buffer.from(ended.join(""), "latin1");
}

/** Latin-1 has one character for each byte, so text in any encoding comes back unharmed. */
function linesWithEndings(bytes: Buffer): string[] {
  return bytes.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** `ours` with the change from `base` to `theirs`, or `undefined` if the two changes conflict. */
export function mergeBytes(
  versions: Record<"ours" | "base" | "theirs", Buffer>,
): Promise<Buffer | undefined> {
  return withScratchFolder(async (root) => {
    for (const [name, bytes] of Object.entries(versions)) await writeFile(join(root, name), bytes);
    try {
      return await gitBytes({ root }, ["merge-file", "--stdout", "ours", "base", "theirs"]);
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  });
}
