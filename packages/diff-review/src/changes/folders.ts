/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
export function pathAndFolders(path: string): string[] {
  return path.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"));
}
