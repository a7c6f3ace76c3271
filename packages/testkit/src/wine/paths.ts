import { join } from "node:path";
import { PROGRAM_CACHE } from "../programs.ts";

/** Where Wine keeps its Windows. `.ci/install-programs` makes it. */
export const WINE_PREFIX = join(PROGRAM_CACHE, "wine");

/** Wine shows the Linux root as drive Z. */
export function toWindows(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}

/** Rewrites the path that ends a word, as in `--git-dir=Z:\project\.git`. It may be quoted. */
export function toLinux(word: string): string {
  return word.replace(/(?<!\w)\/?([CZ]):([\\/].*)$/, (_, drive: string, path: string) => {
    return (drive === "C" ? join(WINE_PREFIX, "drive_c") : "") + path.replace(/\\+/g, "/");
  });
}
