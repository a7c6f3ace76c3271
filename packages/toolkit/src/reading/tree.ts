import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { pathKeyIn } from "../paths.ts";
import { type Boundary, openBoundary } from "./boundary.ts";

/** The files that a model may read: a folder on disk, or a tree in git. Paths are from its root. */
export interface Tree {
  /** Sorted. They include every file at or under `path`, which can be in an installed package. */
  files(path?: string): string[];
  /** The file or folder that a model's path names, empty for the root. Throws why there is none. */
  locate(path: string): string;
  read(files: string[]): Promise<FileText[]>;
  /** Hides secrets and keeps the lines. Nothing is matched or shown before it has been applied. */
  redact?(text: string): Promise<string>;
}

/** A file's text, or why a model cannot use it. */
export type FileText = string | { problem: string };

const MAX_FILE_MEGABYTES = 16;
export const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024;
const TOO_LARGE = { problem: `That file is larger than ${MAX_FILE_MEGABYTES} MB.` };
export const NOT_A_FILE = { problem: "That is not a file. Use ls for a folder." };

const decoder = new TextDecoder();

export function decodeFile(bytes: Uint8Array): FileText {
  if (bytes.length > MAX_FILE_BYTES) return TOO_LARGE;
  return bytes.includes(0) ? { problem: "That file is binary." } : decoder.decode(bytes);
}

/** The working tree within its boundary. `isWithheld` takes further files out of it. */
export async function openDiskTree(
  root: string,
  signal?: AbortSignal,
  isWithheld?: (file: string) => boolean,
): Promise<Tree> {
  return diskTree(await openBoundary(root, signal), isWithheld);
}

export function diskTree(boundary: Boundary, isWithheld = (_file: string) => false): Tree {
  let listed: { all: string[]; kept: string[] } | undefined;

  function locate(path: string): string {
    const checked = boundary.check(path);
    if (!checked.allowed) throw new Error(`Refused: ${checked.reason}`);
    const exists = existsSync(checked.real);
    const relative = exists ? asOnDisk(boundary.root, checked.relative) : checked.relative;
    if (isWithheld(relative)) throw withheld(path);
    if (!exists) throw new Error(`${path} does not exist.`);
    return relative;
  }

  function read(file: string): FileText {
    try {
      const path = join(boundary.root, file);
      const own = lstatSync(path);
      // A link is listed under its own name, and may lead to a file that is withheld.
      const stats = own.isSymbolicLink() ? statSync(join(boundary.root, locate(file))) : own;
      if (!stats.isFile()) return NOT_A_FILE;
      return stats.size > MAX_FILE_BYTES ? TOO_LARGE : decodeFile(readFileSync(path));
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  return {
    files(path) {
      const all = boundary.files(path);
      if (all !== listed?.all) listed = { all, kept: all.filter((file) => !isWithheld(file)) };
      return listed.kept;
    },
    locate,
    async read(wanted) {
      // Small files are read several times quicker synchronously, so the host gets its turn here.
      await setImmediate();
      return wanted.map(read);
    },
  };
}

/** Where Linux mounts a disk that ignores case, a real path keeps the spelling that it was given. */
function asOnDisk(root: string, path: string): string {
  const keyOf = pathKeyIn(root);
  if (path === "" || keyOf("A") === "A") return path;
  let spelled = "";
  for (const name of path.split("/")) {
    const found = readdirSync(join(root, spelled)).find((each) => keyOf(each) === keyOf(name));
    spelled = posix.join(spelled, found ?? name);
  }
  return spelled;
}

export function withheld(path: string): Error {
  return new Error(`Refused: ${path} may hold secrets, or is set to be ignored.`);
}
