import { constants } from "node:fs";
import { costOf } from "./budget.ts";
import { HEADER_ROOM, type ObjectPlace, readLoose, writeObject } from "./objects.ts";
import { childPath, type RawPath } from "./paths.ts";
import { isFolderMode } from "./stamp.ts";
import { type Folder, isSkipped, type SkipReason } from "./table.ts";
import { EMPTY_TREE } from "./tree-format.ts";

/** What a git tree cannot hold. It is stored as a blob of JSON. */
export interface Manifest {
  /** Most paths have the permissions that this umask gives. */
  umask: number;
  /** The permissions of the files and folders that have others. */
  modes: [RawPath, number][];
  /** Folders that the tree lacks, because nothing in them is captured. */
  bareFolders: RawPath[];
  submodules: RawPath[];
  /** Paths that were present and are not captured. A folder stands for all that it holds. */
  skipped: Skipped[];
}

export interface Skipped {
  path: RawPath;
  reason: SkipReason;
}

export const PERMISSIONS = 0o7777;

export function writeManifest(store: ObjectPlace, manifest: Manifest): string {
  return writeObject(
    store,
    "blob",
    Buffer.from(" ".repeat(HEADER_ROOM) + JSON.stringify(manifest)),
  );
}

export function readManifest(store: ObjectPlace, id: string): Manifest {
  return JSON.parse(readLoose(store, id).toString()) as Manifest;
}

export function usualPermissions(umask: number, isExecutable: boolean): number {
  return (isExecutable ? 0o777 : 0o666) & ~umask;
}

/** Whether `Manifest.modes` has to list a path with this `st_mode`. */
export function isUnusual(mode: number, umask: number): boolean {
  if ((mode & constants.S_IFMT) === constants.S_IFLNK) return false;
  const isExecutable = isFolderMode(mode) || (mode & constants.S_IXUSR) !== 0;
  return (mode & PERMISSIONS) !== usualPermissions(umask, isExecutable);
}

export interface Survey {
  manifest: Manifest;
  untrackedBytes: number;
}

export function survey(top: Folder): Survey {
  const folders = top.all();
  const umask = commonestUmask(folders);
  const manifest: Manifest = { umask, modes: [], bareFolders: [], submodules: [], skipped: [] };
  const result = { manifest, untrackedBytes: 0 };
  for (const folder of folders) surveyFolder(folder, result);
  return result;
}

function surveyFolder(folder: Folder, result: Survey): void {
  const { manifest } = result;
  // Decoding names is the slow part, and few rows need theirs.
  let names: RawPath[] | undefined;
  function pathAt(index: number): RawPath {
    names ??= [...folder.names()];
    return index === 0 ? folder.path : childPath(folder.path, names[index] ?? "");
  }

  for (let index = folder.offset === 0 ? 1 : 0; index < folder.rowCount; index++) {
    const kind = folder.kind(index);
    const mode = folder.mode(index);
    if (isSkipped(kind)) {
      manifest.skipped.push({ path: pathAt(index), reason: kind });
      continue;
    }
    if (isUnusual(mode, manifest.umask)) manifest.modes.push([pathAt(index), mode & PERMISSIONS]);
    if (kind === "untracked") result.untrackedBytes += costOf(folder.stamp(index).size);
    if (kind === "submodule") manifest.submodules.push(pathAt(index));
    if (index === 0 && folder.id(0) === EMPTY_TREE) manifest.bareFolders.push(pathAt(index));
  }
}

/** The first file of a folder votes for all of them. A poor guess only makes the manifest longer. */
function commonestUmask(folders: Folder[]): number {
  const votes = new Map<number, number>();
  for (const folder of folders) {
    const mode = folder.mode(Math.min(1, folder.rowCount - 1));
    const hidden = ~mode & 0o066;
    const umask = hidden | ((hidden & 0o044) >> 2);
    votes.set(umask, (votes.get(umask) ?? 0) + folder.rowCount);
  }
  return [...votes].reduce((best, vote) => (vote[1] > best[1] ? vote : best))[0];
}
