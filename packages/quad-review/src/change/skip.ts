import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isSecretPath } from "@pugi/toolkit/reading/secrets";
import { type FileChange, pathsOf } from "../helpers/git/changes.ts";
import { type GitContext, gitList } from "../helpers/git/run.ts";
import { isLockFile } from "../helpers/paths/lock-files.ts";

export interface Skipped {
  path: string;
  reason: string;
}

type ListedFile = Pick<FileChange, "path" | "oldPath" | "binary">;

/** Code is never withheld for its name, and the rules for secrets know npm's tokens. */
const NEVER_WITHHELD = /\.(?:[cm]?[jt]sx?|py|rb|php|sh|npmrc)$/i;
/** A status entry of a submodule that has modified or untracked files. The path is field nine. */
const EDITED_SUBMODULE = /^1 \S+ S.(?:M.|.U)(?: \S+){5} (.+)$/s;

/** Why a file is not sent to the reviewers. A rename out of sight is still reviewed. */
export function skipReason(
  file: ListedFile,
  isIgnored: (path: string) => boolean,
): string | undefined {
  const paths = pathsOf(file);
  if (isKeyFile(file)) return "key file, withheld";
  if (file.binary) return "binary";
  if (paths.every(isLockFile)) return "lock file";
  if (paths.every(isIgnored)) return "ignore option";
  return undefined;
}

export function isKeyFile(file: ListedFile): boolean {
  return pathsOf(file).some((path) => isSecretPath(basename(path)) && !NEVER_WITHHELD.test(path));
}

/** Submodules with uncommitted work, which no diff of this repository shows. */
export async function editedSubmodules(context: GitContext): Promise<string[]> {
  if (!existsSync(join(context.root, ".gitmodules"))) return [];
  const flags = ["--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=none", "-unormal"];
  const entries = await gitList(context, ["status", ...flags]);
  return entries.flatMap((entry) => EDITED_SUBMODULE.exec(entry)?.[1] ?? []);
}
