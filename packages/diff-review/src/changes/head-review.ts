import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../helpers/git/repository.ts";
import { headOf } from "./commits.ts";
import { readDiff } from "./read.ts";
import { SCOPES } from "./scope.ts";
import type { Source } from "./source.ts";

/** The unreviewed changes where there is no session: HEAD, less what was reviewed on top of it. */
export async function headSource(repository: Repository, folder: string): Promise<Source> {
  const head = await headOf(repository);
  const path = join(folder, "reviewed.json");
  const openMarks = async () => new (await import("./marks.ts")).Marks(repository, path, head);
  const reviewed = existsSync(path) ? await (await openMarks()).baseline() : undefined;
  let keeping: Promise<void> | undefined;

  return {
    title: reviewed ? SCOPES.unreviewed : "since HEAD",
    async read(request) {
      const comparison = { base: reviewed?.tree ?? head, head: "worktree" };
      const files = await readDiff({ ...request, repository, comparison, env: reviewed?.env });
      // Only a viewer can mark files, and it must copy them before the agent writes again.
      if (request.opened) keeping = openMarks().then((marks) => marks.keepContents(files));
      keeping?.catch(() => {});
      return files;
    },
    async markReviewed(files) {
      const marks = await openMarks();
      await (keeping ?? marks.keepContents(files));
      await marks.add(files);
    },
  };
}
