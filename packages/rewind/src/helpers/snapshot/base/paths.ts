// Generated copy of packages/helpers/src/snapshot/base/paths.ts. Edit that file and run `pnpm sync`.
import { pathKeyIn } from "@pugi/toolkit/paths";

/**
 * A path from the top of the worktree with one character for each byte, so that a name which is
 * not UTF-8 survives. Such strings also sort as git sorts names. The top itself is "".
 */
export type RawPath = string;

const NOT_ASCII = /[^\0-\x7f]/;

export function rawPath(text: string): RawPath {
  return Buffer.from(text).toString("latin1");
}

/** For people to read. It is not yet safe to print. */
export function displayPath(path: RawPath): string {
  return Buffer.from(path, "latin1").toString();
}

export function childPath(folder: RawPath, name: RawPath): RawPath {
  return folder === "" ? name : `${folder}/${name}`;
}

/** What `node:fs` takes, for a path from this folder. */
export function diskPath(folder: string | Buffer, path: RawPath): string | Buffer {
  if (typeof folder === "string" && !NOT_ASCII.test(path)) return `${folder}/${path}`;
  return Buffer.concat([Buffer.from(folder), Buffer.from(`/${path}`, "latin1")]);
}

export function lastName(path: RawPath): RawPath {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function parentOf(path: RawPath): RawPath {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The path itself and the folders above it, outermost first. */
export function withAncestors(path: RawPath): RawPath[] {
  const names = path.split("/");
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}

/** Gives one result for the paths that the worktree's file system takes for one. */
export type PathKey = (path: RawPath) => RawPath;

export function pathKeyOf(worktree: string): PathKey {
  const key = pathKeyIn(worktree);
  return (path) => mapText(path, key);
}

/** A name that is not UTF-8 has no other spelling. */
export function mapText(path: RawPath, change: (text: string) => string): RawPath {
  const text = displayPath(path);
  return rawPath(text) === path ? rawPath(change(text)) : path;
}
