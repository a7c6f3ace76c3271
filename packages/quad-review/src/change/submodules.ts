import { existsSync } from "node:fs";
import { join } from "node:path";
import { gitList, type GitContext } from "../helpers/git/run.ts";

/** A status entry of a submodule that has modified or untracked files. The path is field nine. */
const EDITED_SUBMODULE = /^1 \S+ S.(?:M.|.U)(?: \S+){5} (.+)$/s;

/** Submodules with uncommitted work, which no diff of this repository shows. */
export async function editedSubmodules(context: GitContext): Promise<string[]> {
  if (!existsSync(join(context.root, ".gitmodules"))) return [];
  const flags = ["--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=none", "-unormal"];
  const entries = await gitList(context, ["status", ...flags]);
  return entries.flatMap((entry) => EDITED_SUBMODULE.exec(entry)?.[1] ?? []);
}
