import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** With `/` between its names, as git spells a path on every platform. */
export function toPosix(path: string): string {
  return path.replaceAll(sep, "/");
}

/**
 * The way from `root` to a path, with `/` between its names: "" for the root itself, and `undefined`
 * for a path outside it. Either may be reached through links, as `/tmp` is on macOS. A link inside
 * the root is not followed, so this alone does not confine a reader. The path need not exist.
 */
export function pathInside(root: string, path: string): string | undefined {
  const realRoot = realpathSync.native(root);
  const absolute = resolve(root, path);
  for (const folder of outermostFirst(absolute)) {
    if (!existsSync(folder)) break;
    const inner = relative(realRoot, realpathSync.native(folder));
    if (isAbsolute(inner) || inner.split(sep)[0] === "..") continue;
    return toPosix([inner, relative(folder, absolute)].filter(Boolean).join(sep));
  }
  return undefined;
}

function outermostFirst(path: string): string[] {
  return dirname(path) === path ? [path] : [...outermostFirst(dirname(path)), path];
}

/**
 * Gives a function whose result is the same for two paths just when the file system of `folder`
 * takes them for one. Use it to compare paths and as the key of a map, never to open a file.
 */
export function pathKeyIn(folder: string): (path: string) => string {
  const foldsCase = ignoresCase(realpathSync.native(folder));
  // Every disk of a Mac ignores the Unicode form, as does a Linux one that ignores case. NTFS does not.
  const foldsForm = process.platform === "darwin" || (foldsCase && process.platform !== "win32");
  return (path) => {
    const composed = foldsForm ? path.normalize() : path;
    return foldsCase ? composed.toLowerCase() : composed;
  };
}

/** Asks for a name in its other case, which writes nothing. */
function ignoresCase(folder: string): boolean {
  const names = readdirSync(folder);
  const name = names.find((name) => swapCase(name) !== name && existsSync(join(folder, name)));
  if (name === undefined) return basename(folder) !== "" && ignoresCase(dirname(folder));
  return !names.includes(swapCase(name)) && existsSync(join(folder, swapCase(name)));
}

function swapCase(name: string): string {
  return name.replace(/[a-z]/gi, (letter) => {
    return letter < "a" ? letter.toLowerCase() : letter.toUpperCase();
  });
}
