// What the page and the server both ask of an input. Its schema is apart, to keep zod off the page.

import type { ChangedFile, Input } from "./input.ts";

export function isUncommitted({ kind }: Pick<Input, "kind">): boolean {
  return kind === "worktree" || kind === "staged";
}

export function fileAt({ files }: Pick<Input, "files">, path: string): ChangedFile | undefined {
  return files.find((file) => file.path === path) ?? files.find((file) => file.oldPath === path);
}

/** GitHub hides the HTML comments of a pull request, where templates keep their instructions. */
export function descriptionOf({ kind, description = "" }: Input): string {
  if (kind !== "pull-request") return description;
  return description.replace(/(```.*?```|`[^`\n]*`)|<!--.*?(?:-->|$)/gs, "$1").trim();
}

/** In the order of a file tree: at each level the folders first. */
export function inTreeOrder(files: ChangedFile[]): ChangedFile[] {
  return files
    .map((file) => ({ file, key: file.path.replace(/([^/]*)\//g, "\0$1\0") }))
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .map(({ file }) => file);
}
