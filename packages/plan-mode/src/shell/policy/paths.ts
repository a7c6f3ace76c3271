import { statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { pathInside } from "@pugi/toolkit/paths";
import { realPath } from "@pugi/toolkit/reading/boundary";
import { isSecretPath } from "@pugi/toolkit/reading/secrets";
import { Refusal } from "../syntax/refusal.ts";
import { fillUnknown, isKnown } from "../syntax/unknown.ts";
import type { RunContext, Shell } from "./rule.ts";

const STREAMS = new Set(["-", "/dev/null", "/dev/stdin"]);

/** What these lead to depends on the process that asks. */
const PER_PROCESS = /^\/(proc|dev)\//;

const READ_INSTEAD =
  "Read the repository's source instead; `ls` and `find` can still name ignored and secret files.";

export class PathRefusal extends Refusal {}

/** For a program that prints what the path holds. */
export function checkContent(path: string, shell: Shell): void {
  if (isOwnFile(path, shell)) return;
  const sample = fillUnknown(path, "_");
  checkInside(path, resolve(shell.scope.cwd, sample), shell);

  const verdict = shell.boundary.check(sample, shell.scope.cwd);
  checkInside(path, verdict.real, shell);
  if (!verdict.allowed) {
    throw new PathRefusal(path, verdict.reason.slice(sample.length + 1, -1), READ_INSTEAD);
  }
  if (!isKnown(path) && isSecretPath(basename(fillUnknown(path, "")) || ".")) {
    throw new PathRefusal(path, "may hold secrets", READ_INSTEAD);
  }
}

/** For a program that prints only names and sizes, which ignored and secret files may show. */
export function checkName(path: string, shell: Shell): void {
  if (isOwnFile(path, shell)) return;
  const sample = fillUnknown(path, "_");
  checkInside(path, resolve(shell.scope.cwd, sample), shell);
  checkInside(path, realPath(located(sample, shell)), shell);
}

/**
 * Asked of a path both as it is written and as it really leads, since a way back in, such as
 * /proc/self/cwd, can lead elsewhere for the program than it does for us.
 */
function checkInside(path: string, absolute: string, { root }: Shell): void {
  if (`${absolute}/`.startsWith(`${root}/`) || isBelowAlias(absolute, root)) return;
  throw new PathRefusal(path, "is outside the repository", `Use a path inside ${root}.`);
}

/** The root can have a second name, as /tmp/x has for /private/tmp/x on macOS. */
function isBelowAlias(absolute: string, root: string): boolean {
  return !PER_PROCESS.test(absolute) && pathInside(root, absolute) !== undefined;
}

/** Whether a wildcard in `folder` should find the path. It enters no installed package from above. */
export function isReadable(path: string, folder: string, { boundary, scope }: Shell): boolean {
  const [found, start] = [path, folder].map((each) => boundary.check(each, scope.cwd));
  return !!found?.allowed && (!found.isDependency || (!!start?.allowed && start.isDependency));
}

/** The same with no system call, for paths that start with `folder` and go on through no link. */
export function readableBelow(folder: string, shell: Shell): (path: string) => boolean {
  const { boundary } = shell;
  const verdict = boundary.check(folder, shell.scope.cwd);
  if (!verdict.allowed) return () => false;
  const prefix = verdict.relative === "" ? "" : `${verdict.relative}/`;
  return (path) =>
    boundary.allows(prefix + path.slice(folder.length).replace(/^\/+/, ""), verdict.isDependency);
}

/** Not `resolve`, which would cancel `link/..` where the system follows the link. */
export function located(path: string, { scope }: Shell): string {
  return isAbsolute(path) ? path : `${scope.cwd}/${path}`;
}

export function isFolder(path: string, shell: Shell): boolean {
  try {
    return statSync(located(path, shell)).isDirectory();
  } catch {
    return false;
  }
}

export interface DirEntry {
  path: string;
  isFolder: boolean;
  isLink: boolean;
}

/** What a folder holds. The empty path is the working folder. */
export async function entriesOf(folder: string, shell: Shell): Promise<DirEntry[]> {
  if (!isFolder(folder, shell)) return [];
  const prefix = folder === "" || folder.endsWith("/") ? folder : `${folder}/`;
  const found = await readdir(located(folder, shell), { withFileTypes: true });
  return found.map((entry) => {
    const path = prefix + entry.name;
    return { path, isFolder: entry.isDirectory(), isLink: entry.isSymbolicLink() };
  });
}

/** Everything below a folder that `keep` accepts, sorted. It follows no link and enters no rejected folder. */
export async function walk(
  folder: string,
  context: RunContext,
  keep: (entry: DirEntry) => boolean,
): Promise<DirEntry[]> {
  context.signal.throwIfAborted();
  const entries = (await entriesOf(folder, context)).filter(keep);
  const folders = entries.filter((entry) => entry.isFolder);
  const deeper = await Promise.all(folders.map(({ path }) => walk(path, context, keep)));
  return [entries, ...deeper].flat().toSorted(byPath);
}

function byPath(one: DirEntry, other: DirEntry): number {
  return one.path < other.path ? -1 : 1;
}

function isOwnFile(path: string, { scratch }: Shell): boolean {
  return STREAMS.has(path) || (dirname(path) === scratch && /^\d+$/.test(basename(path)));
}
