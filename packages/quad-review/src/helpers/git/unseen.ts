// Generated copy of packages/helpers/src/git/unseen.ts. Edit that file and run `pnpm sync`.
// Work that no diff shows.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { readablePath } from "./patch.ts";
import { git, gitBytes, type GitContext, gitList } from "./run.ts";
import { withScratchIndex } from "./scratch-index.ts";

export interface UnseenEdit {
  path: string;
  reason: string;
}

/** A status entry of a submodule that has modified or untracked files. The path is field nine. */
const EDITED_SUBMODULE = /^1 \S+ S.(?:M.|.U)(?: \S+){5} (.+)$/s;
/** In `git ls-files -v`, a small letter marks assume-unchanged, and S marks skip-worktree. */
const UNWATCHED_ENTRY = /(?<=^|\0)[a-zS] (?<entry>[^\t]+\t(?<path>[^\0]+)\0)/g;

export async function findUnseenEdits(context: GitContext): Promise<UnseenEdit[]> {
  const [submodules, unwatched] = await Promise.all([
    editedSubmodules(context),
    editedUnwatchedFiles(context),
  ]);
  return [
    ...submodules.map((path) => ({ path: `${path}/`, reason: "uncommitted work in a submodule" })),
    ...unwatched.map((path) => ({ path, reason: "edited, but assume-unchanged or skip-worktree" })),
  ];
}

/** By path, the filter that turns the file into something else before git stores it. */
export async function findFilters(
  context: GitContext,
  paths: string[],
): Promise<Map<string, string>> {
  const filters = new Map<string, string>();
  if (paths.length === 0) return filters;
  const input = paths.map((path) => `${path}\0`).join("");
  // For each path, git answers with the path, the attribute and its value.
  const fields = await gitList(context, ["check-attr", "-z", "--stdin", "filter"], { input });
  for (const [index, path] of paths.entries()) {
    const filter = fields[index * 3 + 2] ?? "unset";
    if (!["unspecified", "unset", "set"].includes(filter)) filters.set(path, filter);
  }
  return filters;
}

async function editedSubmodules(context: GitContext): Promise<string[]> {
  if (!existsSync(join(context.root, ".gitmodules"))) return [];
  const flags = ["--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=none", "-unormal"];
  const entries = await gitList(context, ["status", ...flags]);
  return entries.flatMap((entry) => EDITED_SUBMODULE.exec(entry)?.[1] ?? []);
}

/** People mark a file so to keep their own settings in it, which is why it is named and not shown. */
async function editedUnwatchedFiles(context: GitContext): Promise<string[]> {
  const index = (await gitBytes(context, ["ls-files", "-v", "--stage", "-z"])).toString("latin1");
  const entries = [...index.matchAll(UNWATCHED_ENTRY)].flatMap(
    ({ 0: marked, groups: { entry = "", path = "" } = {} }) => {
      // A sparse checkout marks the files that it leaves out.
      const isLeftOut = /^s/i.test(marked) && !existsSync(join(context.root, readablePath(path)));
      return isLeftOut ? [] : [entry];
    },
  );
  if (entries.length === 0) return [];
  return withScratchIndex(async (env) => {
    const input = Buffer.from(entries.join(""), "latin1");
    await git(context, ["update-index", "-z", "--index-info"], { env, input });
    return gitList(context, ["ls-files", "--modified", "-z"], { env });
  });
}
