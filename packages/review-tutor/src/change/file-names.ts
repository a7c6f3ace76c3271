// The names by which a model may mean a file.

import type { ChangedFile } from "./input.ts";
import { baseName } from "./location.ts";

export interface NamedFile {
  path: string;
  /** It was called by the name that it had before a rename. */
  isOldName?: boolean;
}

/** A name that several files share stands for none. */
export type FileNames = Map<string, NamedFile | undefined>;

/** `others` are files outside the change. A full path comes first, then a changed file's ending. */
export function fileNamesOf(
  changed: Pick<ChangedFile, "path" | "oldPath">[],
  others: string[] = [],
): FileNames {
  const paths = changed.map(({ path }) => path);
  const names: FileNames = new Map([...endingsOf(others), ...endingsOf(paths)]);
  for (const path of others) names.set(path, { path });
  for (const { path, oldPath } of changed) {
    if (oldPath !== undefined) names.set(oldPath, { path, isOldName: true });
  }
  for (const path of paths) names.set(path, { path });
  return names;
}

/** Also takes `./x`, the `a/x` of a patch, backslashes, and an absolute path in any checkout. */
export function findFile(written: string, names: FileNames): NamedFile | undefined {
  const name = written.replaceAll("\\", "/").replace(/^(\.\/|file:\/\/)/, "");
  const known = names.get(written) ?? names.get(name);
  if (known) return known;
  const exactly = (path: string): NamedFile | undefined =>
    names.get(path)?.path === path ? { path } : undefined;
  if (/^[ab]\//.test(name)) return exactly(name.slice(2));
  const isAbsolute = /^(~|[A-Za-z]:)?\/(?!\/)/.test(name);
  for (const { index } of isAbsolute ? name.matchAll(/\//g) : []) {
    // What came before a space was some other path, and an installed package has its own files.
    if (/\s|\/(node_modules|site-packages)\b/.test(name.slice(0, index))) break;
    const file = exactly(name.slice(index + 1));
    if (file) return file;
  }
  return undefined;
}

/** The last word of each path. The list of a whole repository is searched after every entry. */
const searchKeys = new WeakMap<string[], string[]>();

/** The paths whose file name stands somewhere in a text. */
export function pathsMentioned(text: string, paths: string[]): string[] {
  const wordsOf = (some: string): string[] => some.match(/\w+(?:[.-]\w+)*/g) ?? [];
  const keys = searchKeys.get(paths) ?? paths.map((path) => wordsOf(baseName(path)).at(-1) ?? "");
  searchKeys.set(paths, keys);
  const words = new Set(wordsOf(text));
  return paths.filter((_, index) => words.has(keys[index] ?? ""));
}

function endingsOf(paths: string[]): FileNames {
  const names: FileNames = new Map();
  for (const path of paths) {
    for (const { index } of path.matchAll(/\//g)) {
      const ending = path.slice(index + 1);
      names.set(ending, names.has(ending) ? undefined : { path });
    }
  }
  return names;
}
