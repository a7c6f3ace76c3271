import { constants, lstatSync, type PathLike, type Stats, statSync } from "node:fs";
import { hasCode } from "@pugi/toolkit/errors";

/** What tells us that a file has not changed. No program can set the change time back. */
export type StatSignature = Pick<Stats, "mtimeMs" | "ctimeMs" | "size" | "ino" | "mode">;

const CLOCK_TICK_MS = 25;
const COARSE_CLOCK_TICK_MS = 2500;
const MAY_BE_MISSING = { throwIfNoEntry: false } as const;

/** `undefined` when nothing is there. A link is not followed. */
export function tryLstat(path: PathLike): Stats | undefined {
  try {
    return lstatSync(path, MAY_BE_MISSING);
  } catch (error) {
    if (isGone(error)) return undefined;
    throw error;
  }
}

/**
 * A second write within one tick of the file system's clock would leave the same times. A file
 * that young gets a signature which nothing matches, so the next scan reads it again.
 */
export function signatureOf(
  { mtimeMs, ctimeMs, size, ino, mode }: StatSignature,
  scanStart: number,
): StatSignature {
  const tick = ctimeMs % 10 === 0 ? COARSE_CLOCK_TICK_MS : CLOCK_TICK_MS;
  return { mtimeMs, ctimeMs: ctimeMs > scanStart - tick ? -1 : ctimeMs, size, ino, mode };
}

export function isSameSignature(
  one: StatSignature | undefined,
  other: StatSignature | undefined,
): boolean {
  return (
    one?.ctimeMs === other?.ctimeMs &&
    one?.mtimeMs === other?.mtimeMs &&
    one?.size === other?.size &&
    one?.ino === other?.ino &&
    one?.mode === other?.mode
  );
}

export function isFolderMode(mode: number): boolean {
  return (mode & constants.S_IFMT) === constants.S_IFDIR;
}

/** The path has vanished, or has become another kind of thing, since it was listed. */
export function isGone(error: unknown): boolean {
  return hasCode(error, "ENOENT", "ENOTDIR", "ELOOP", "EISDIR");
}

/** Windows answers EBUSY for a file that another program has locked. */
export function isForbidden(error: unknown): boolean {
  return hasCode(error, "EACCES", "EPERM", "EBUSY");
}

/** Follows a link. */
export function isRegularFile(path: string): boolean {
  return statSync(path, MAY_BE_MISSING)?.isFile() ?? false;
}

/** A text that changes when the file does, or comes or goes. */
export function fileSignature(path: string): string {
  try {
    const { ctimeMs, size, ino } = statSync(path, MAY_BE_MISSING) ?? {};
    return [ctimeMs, size, ino].join();
  } catch {
    return "out of reach";
  }
}
