/** With more new files than this, only those in small folders are read unasked. */
export const MAX_NEW_FILES = 1000;
const SMALL_FOLDER = 50;
const TOP_FOLDER = "./";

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

/** The folders to leave unread, with their files. One new file beside a `node_modules` is read. */
export function findCrowds(paths: string[], opened: ReadonlySet<string>): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    const folder = folderOf(path, opened);
    if (folder === undefined) continue;
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)?.push(path);
  }
  let room = MAX_NEW_FILES;
  const smallestFirst = [...folders].toSorted(([, a], [, b]) => a.length - b.length);
  return new Map(
    smallestFirst.filter(([, { length }]) => length > SMALL_FOLDER || (room -= length) < 0),
  );
}
