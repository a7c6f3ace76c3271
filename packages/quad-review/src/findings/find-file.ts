import { memoize } from "@pugi/toolkit/maps";
import type { DiffFile } from "../change/diff-file.ts";
import { indexRows } from "./location.ts";
import { MIN_QUOTE_LENGTH, quotedLines } from "./quote.ts";

interface FileIndex {
  byPath: Map<string, DiffFile>;
  /** By each ending of a path; `undefined` if shared. */
  byEnding: Map<string, DiffFile | undefined>;
}

const ABSOLUTE = /^(?:[a-z]:)?\//i;

/** The file that a finding means, though the model wrote `./a.ts`, `b/a.ts`, or more or fewer folders. */
export function findFile(
  { file, quote }: { file?: string; quote?: string },
  code: DiffFile[],
): DiffFile | undefined {
  if (file === undefined) return onlyFileWith(quote, code);
  const { byPath, byEnding } = indexOf(code);
  const name = file.replaceAll("\\", "/").replace(/^(?:\.|a|b)\//, "");
  const inRepository = ABSOLUTE.test(name) ? endingsOf(name) : [];
  const path = [file, name, ...inRepository].find((one) => byPath.has(one));
  return path === undefined ? byEnding.get(name) : byPath.get(path);
}

function onlyFileWith(quote: string | undefined, code: DiffFile[]): DiffFile | undefined {
  const key = quotedLines(quote).find((line) => line.length >= MIN_QUOTE_LENGTH);
  if (key === undefined) return undefined;
  const [only, another] = code.filter((file) => indexRows(file).byKey.has(key));
  return another ? undefined : only;
}

/** What is left as folders are dropped from the front, longest first. */
function endingsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(index + 1));
}

/** A change of thousands of files can draw a finding for each. */
const indexOf = memoize((code: DiffFile[]): FileIndex => {
  const index: FileIndex = { byPath: new Map(), byEnding: new Map() };
  for (const file of code) {
    index.byPath.set(file.path, file);
    for (const ending of endingsOf(file.path)) {
      index.byEnding.set(ending, index.byEnding.has(ending) ? undefined : file);
    }
  }
  return index;
});
