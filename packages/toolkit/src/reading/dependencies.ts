// Which ignored folders hold the source of installed packages, and nothing of the user's own.

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Says whether a path below the folder is source. The empty path is the folder itself. */
export type SourceTest = (below: string) => boolean;

/** A folder named `vendor` or `deps` can hold anything, unless a package manager owns it. */
const MANIFESTS: Record<string, string[]> = {
  vendor: ["go.mod", "composer.json", "Gemfile", "Cargo.toml"],
  deps: ["mix.exs"],
  Pods: ["Podfile"],
};

/** Tools keep caches and builds in the other dot folders, with the values of variables built in. */
const TOOL_DATA = /(^|\/node_modules\/)\.(?!(pnpm|bun|deno|store)(\/|$))/;

/** A Python environment's scripts are often edited to hold keys. */
const PYTHON_LIBRARIES = /^($|lib(64)?(\/|$))/i;

/** Takes an ignored folder whose parent is not ignored. */
export function dependencySource(folder: string): SourceTest | undefined {
  const name = basename(folder);
  const manifests = Object.hasOwn(MANIFESTS, name) ? (MANIFESTS[name] ?? []) : [];
  if (
    name === "node_modules" ||
    manifests.some((file) => existsSync(join(dirname(folder), file)))
  ) {
    return (below) => !TOOL_DATA.test(below);
  }
  if (existsSync(join(folder, "pyvenv.cfg"))) return (below) => PYTHON_LIBRARIES.test(below);
  return undefined;
}
