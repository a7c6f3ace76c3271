import { count } from "@pugi/toolkit/text/format";
import { type FileDiff, listedFile } from "./file.ts";

/** A new file, or a new folder that holds this many. A folder's path ends in a slash. */
export interface Addition {
  path: string;
  files: number;
}

/** With more new files than this, only those in small folders are read unasked. */
export const MAX_NEW_FILES = 1000;
const SMALL_FOLDER = 50;
const TOP_FOLDER = "./";

export interface LargeFolders {
  /** One entry for each folder that is left unread. */
  folders: FileDiff[];
  /** The one among them that stands for a new file. */
  folderOf(path: string): string | undefined;
}

/** One new file beside a `node_modules` is read, and so is all that the user has opened. */
export function findLargeFolders(additions: Addition[], opened: ReadonlySet<string>): LargeFolders {
  const sizes = new Map<string, number>();
  for (const { path, files } of totalOf(additions) > MAX_NEW_FILES ? additions : []) {
    const folder = folderOf(path, opened);
    if (folder !== undefined) sizes.set(folder, (sizes.get(folder) ?? 0) + files);
  }
  let room = MAX_NEW_FILES;
  for (const [folder, size] of [...sizes].toSorted(([, a], [, b]) => a - b)) {
    if (size > Math.min(SMALL_FOLDER, room)) break;
    room -= size;
    sizes.delete(folder);
  }
  return {
    folders: [...sizes].map(([path, size]) =>
      listedFile({ path, status: "folder", remark: count(size, "new file") }),
    ),
    folderOf(path) {
      const folder = folderOf(path, opened);
      return folder !== undefined && sizes.has(folder) ? folder : undefined;
    },
  };
}

export function totalOf(additions: Addition[]): number {
  return additions.reduce((sum, { files }) => sum + files, 0);
}

/** The folder that stands for a new file: the first on its path that the user has not opened. */
function folderOf(path: string, opened: ReadonlySet<string>): string | undefined {
  let end = path.indexOf("/");
  if (end === -1) return opened.has(TOP_FOLDER) ? undefined : TOP_FOLDER;
  for (; end !== -1; end = path.indexOf("/", end + 1)) {
    const folder = path.slice(0, end + 1);
    if (!opened.has(folder)) return folder;
  }
  return undefined;
}
