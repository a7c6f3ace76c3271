import type { DiffFile } from "../change/diff-file.ts";

interface FileIndex {
  byPath: Map<string, DiffFile>;
  /** By each path that is left when folders are dropped from the front; `undefined` if shared. */
  byEnding: Map<string, DiffFile | undefined>;
}

/** A change of thousands of files can draw a finding for each. */
const indexes = new WeakMap<DiffFile[], FileIndex>();

/** The file that a finding means, though the model wrote `./a.ts`, `b/a.ts` or left folders out. */
export function findFile({ file }: { file?: string }, code: DiffFile[]): DiffFile | undefined {
  if (file === undefined) return undefined;
  const { byPath, byEnding } = indexOf(code);
  const name = file.replace(/^(?:\.|a|b)\//, "");
  return byPath.get(file) ?? byPath.get(name) ?? byEnding.get(name);
}

function indexOf(code: DiffFile[]): FileIndex {
  const known = indexes.get(code);
  if (known) return known;

  const index: FileIndex = { byPath: new Map(), byEnding: new Map() };
  for (const file of code) {
    index.byPath.set(file.path, file);
    const names = file.path.split("/");
    for (let dropped = 1; dropped < names.length; dropped++) {
      const ending = names.slice(dropped).join("/");
      index.byEnding.set(ending, index.byEnding.has(ending) ? undefined : file);
    }
  }
  indexes.set(code, index);
  return index;
}
