import { lstat } from "node:fs/promises";
import { basename, dirname, resolve, sep } from "node:path";
import { ignoreMissing, UserError } from "@pugi/toolkit/errors";
import { DEFAULT_PLACES, type Options } from "../config/options.ts";
import type { GitContext } from "../helpers/git/run.ts";
import { protectPaths } from "../helpers/snapshot/protected-paths.ts";

export const RUN_SUFFIX = ".run.json";
export const SENTINEL_USE_FILE = "sentinel-use.json";
/** Names only our files, since `logDir` could be a folder that holds others. */
export const LOG_IGNORE_RULES = `/.gitignore\n/*${RUN_SUFFIX}*\n/${SENTINEL_USE_FILE}*\n`;

/** Whether a path is the gate's own sentinel, journal or log. */
export function ownFileMatcher({ root }: GitContext, options: Options): (path: string) => boolean {
  const files = new Set(
    [options.overrideSentinel, options.overrideLogFile].map((path) => resolve(root, path)),
  );
  const logDir = resolve(root, options.logDir);
  return (path) => {
    const absolute = resolve(root, path);
    const isRecord = path.endsWith(RUN_SUFFIX) || basename(path) === SENTINEL_USE_FILE;
    return files.has(absolute) || (isRecord && dirname(absolute) === logDir);
  };
}

/** A rewind must not erase the journal or bring back a used sentinel. It knows the defaults. */
export async function protectMovedPaths({ root }: GitContext, options: Options): Promise<void> {
  const defaults = new Set(Object.values(DEFAULT_PLACES));
  const { logDir, overrideSentinel, overrideLogFile } = options;
  const moved = [logDir, overrideSentinel, overrideLogFile].filter((path) => !defaults.has(path));
  if (moved.length > 0) await protectPaths(moved.map((path) => resolve(root, path)));
}

/** Whether the path, or a folder of the checkout above it, is a link. A change can commit links. */
export async function passesThroughLink({ root }: GitContext, path: string): Promise<boolean> {
  let place = resolve(root, path);
  do {
    if ((await lstat(place).catch(ignoreMissing))?.isSymbolicLink()) return true;
    place = dirname(place);
  } while (place.startsWith(root + sep));
  return false;
}

/** The absolute form of a path that the gate is about to write to. */
export async function writablePath(place: GitContext, path: string): Promise<string> {
  if (!(await passesThroughLink(place, path))) return resolve(place.root, path);
  throw new UserError(
    `Will not write to ${path} through a symbolic link.`,
    "Remove the link, or choose another path in your options.",
  );
}
