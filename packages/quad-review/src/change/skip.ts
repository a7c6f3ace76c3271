import { basename } from "node:path";
import { isSecretPath } from "@pugi/host/reading/secrets";
import { type FileChange, pathsOf } from "../helpers/git/changes.ts";

export interface Skipped {
  path: string;
  reason: string;
}

type ListedFile = Pick<FileChange, "path" | "oldPath" | "binary">;

/** Code is never withheld for its name, and the rules for secrets know npm's tokens. */
const NEVER_WITHHELD = /\.(?:[cm]?[jt]sx?|py|rb|php|sh|npmrc)$/i;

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

/** Why a file is not sent to the reviewers. A rename out of sight is still reviewed. */
export function skipReason(
  file: ListedFile,
  isIgnored: (path: string) => boolean,
): string | undefined {
  const paths = pathsOf(file);
  if (isKeyFile(file)) return "key file, withheld";
  if (file.binary) return "binary";
  if (paths.every((path) => LOCK_FILES.has(basename(path)))) return "lock file";
  if (paths.every(isIgnored)) return "ignore option";
  return undefined;
}

export function isKeyFile(file: ListedFile): boolean {
  return pathsOf(file).some((path) => isSecretPath(basename(path)) && !NEVER_WITHHELD.test(path));
}

export async function globMatcher(
  globs: string[],
  { nocase = false } = {},
): Promise<(path: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  // As in .gitignore: a bare name matches at any depth, and a folder covers what is in it.
  const patterns = globs
    .map((glob) => glob.replace(/\/$/, ""))
    .map((glob) => (glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`))
    .flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(patterns, { dot: true, nocase, nonegate: true });
  return (path) => matches(path);
}
