// Generated copy of packages/helpers/src/paths/lock-files.ts. Edit that file and run `pnpm sync`.
import { basename } from "node:path";

/** Whole names only: a change could hide code from its readers behind an ending such as `.lock`. */
const LOCK_FILES = new Set([
  "bun.lock",
  "Cargo.lock",
  "composer.lock",
  "deno.lock",
  "flake.lock",
  "Gemfile.lock",
  "go.sum",
  "gradle.lockfile",
  "mix.lock",
  "npm-shrinkwrap.json",
  "package-lock.json",
  "Package.resolved",
  "packages.lock.json",
  "pdm.lock",
  "Pipfile.lock",
  "pixi.lock",
  "pnpm-lock.yaml",
  "Podfile.lock",
  "poetry.lock",
  "pubspec.lock",
  "uv.lock",
  "yarn.lock",
]);

export function isLockFile(path: string): boolean {
  return LOCK_FILES.has(basename(path));
}
