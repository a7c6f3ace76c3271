import { constants } from "node:fs";
import type { RawPath } from "../base/paths.ts";
import { isFolderMode } from "../base/stat.ts";
import { type ObjectDatabase, writeObject } from "./loose.ts";
import { readObject } from "./packs.ts";

/** The files at one moment, as the ids of two objects in the store. */
export interface Snapshot {
  tree: string;
  manifest: string;
}

/** What a git tree cannot hold. It is stored as a blob of JSON. */
export interface Manifest {
  /** Most paths have the permissions that this umask gives. */
  umask: number;
  /** The permissions of the files and folders that have others. */
  modes: [RawPath, number][];
  /** Folders that the tree lacks, because nothing in them is captured. */
  bareFolders: RawPath[];
  /** The folders that are repositories of their own: submodules and nested ones. */
  submodules: RawPath[];
  /** Paths that were present and are not captured. A folder stands for all that it holds. */
  skipped: Skipped[];
  /** One for each repository. Checkpoints of the first release have none. */
  heads?: Head[];
}

/** Why a path that was present is not in a checkpoint. */
export const SKIP_REASONS = [
  "ignored",
  "large",
  "budget",
  "repository",
  "special",
  "unreadable",
  "changing",
  "git",
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export interface Skipped {
  path: RawPath;
  reason: SkipReason;
  /** These three tell whether it has changed since. Checkpoints of the first release lack them. */
  mode?: number;
  size?: number;
  mtimeMs?: number;
  /** The blob of a small ignored file. It is in no tree, so that no diff can show it. */
  id?: string;
}

export interface Head {
  /** The top of the repository. */
  path: RawPath;
  /** Absent when HEAD is detached. */
  branch?: string;
  /** Absent before the first commit. */
  commit?: string;
  /** It is another worktree of the project's own repository. */
  isWorktree?: boolean;
}

export const PERMISSIONS = 0o7777;

export function writeManifest(store: ObjectDatabase, manifest: Manifest): string {
  return writeObject(store, "blob", Buffer.from(JSON.stringify(manifest)));
}

export function readManifest(store: ObjectDatabase, id: string): Manifest {
  return JSON.parse(readObject(store, id).toString()) as Manifest;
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
