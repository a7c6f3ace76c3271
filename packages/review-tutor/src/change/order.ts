import type { ChangedFile } from "./input.ts";

/** In the order of a file tree: at each level the folders first. */
export function inTreeOrder(files: ChangedFile[]): ChangedFile[] {
  return files
    .map((file) => ({ file, key: file.path.replace(/([^/]*)\//g, "\0$1\0") }))
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .map(({ file }) => file);
}
