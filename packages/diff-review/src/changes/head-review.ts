import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../helpers/git/repository.ts";
import { headOf } from "./commits.ts";
import type { FileDiff } from "./file.ts";
import { readDiff } from "./read.ts";
import { SCOPES } from "./scope.ts";
import type { Source } from "./source.ts";

/** The unreviewed changes where there is no session: HEAD, less what was reviewed on top of it. */
export async function headSource(repository: Repository, folder: string): Promise<Source> {
  const head = await headOf(repository);
  const path = join(folder, "reviewed.json");
  const openMarks = async () => new (await import("./marks.ts")).Marks(repository, path, head);
  const reviewed = existsSync(path) ? await (await openMarks()).baseline() : undefined;
  const comparison = { base: reviewed?.tree ?? head, head: "worktree" };
  let keeping: Promise<void> | undefined;
  const keep = (files: FileDiff[]): Promise<void> =>
    (keeping ??= openMarks().then((marks) => marks.keepContents(files)));

  return {
    title: reviewed ? SCOPES.unreviewed : "since HEAD",
    read: (options) => readDiff({ ...repository, env: reviewed?.env }, comparison, options),
    keep,
    async markReviewed(files) {
      await keep(files);
      await (await openMarks()).add(files);
    },
  };
}
