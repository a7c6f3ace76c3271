import { isSecretPath } from "@pugi/toolkit/reading/secrets";
import { type FilePatch, pathsOf } from "../helpers/git/changes.ts";
import { MODES } from "../helpers/git/modes.ts";
import { isLockFile } from "../helpers/paths/lock-files.ts";

export interface Skipped {
  path: string;
  reason: string;
}

/** Before git has read a file, only its path is known. */
type ListedFile = Partial<FilePatch> & { path: string };

/** Code is never withheld for its name or its folder, and nor are npm's settings: both are redacted. */
const NEVER_WITHHELD =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|php|(?:ba|z)?sh|ps1|go|rs|java|kt|scala|swift|cs|[ch](?:pp)?|exs?|tf|npmrc)$/i;
/** What git stores for a file that is kept in Git LFS. */
const LFS_POINTER =
  /^(?:[^@].*\n)+@@.*\n[-+ ]version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:[-+ ](?:oid|size|ext-\S+) \S+\n)+$/;

/** A skipped file is parsed only to search it for secrets, which takes many times its size. */
export const MAX_SKIPPED_BYTES = 8_000_000;
export const TOO_LARGE_TO_SEARCH = "too large to search for secrets";

/** Why a file is not sent to the reviewers. A rename out of sight is still reviewed. */
export function skipReason(
  file: ListedFile,
  isIgnored: (path: string) => boolean,
): string | undefined {
  const paths = pathsOf(file);
  if (isKeyFile(file)) return "key file, withheld";
  if (file.binary) return "binary";
  if (isSubmodule(file)) return "submodule, whose commits are not read";
  if (LFS_POINTER.test(file.patch ?? "")) return "Git LFS";
  if (paths.every(isLockFile)) return "lock file";
  if (paths.every(isIgnored)) return "ignore option";
  return undefined;
}

export function isKeyFile(file: ListedFile): boolean {
  return pathsOf(file).some((path) => isSecretPath(path) && !NEVER_WITHHELD.test(path));
}

/** A file that takes the place of a submodule, or gives way to one, is still reviewed. */
function isSubmodule({ oldMode, newMode }: ListedFile): boolean {
  return [oldMode, newMode].every((mode) => mode === MODES.submodule || mode === MODES.absent);
}
