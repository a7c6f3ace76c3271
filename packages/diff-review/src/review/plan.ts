import { type FileDiff, listedFile } from "../changes/file.ts";
import { isWithin } from "../changes/read.ts";
import { pathsOf } from "../helpers/git/patch.ts";
import { planProgress } from "../helpers/plans/progress.ts";
import type { Project } from "../project.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Source } from "../scopes/source.ts";

/** How a diff differs from the plan that is being implemented. With no plan, both are empty. */
export interface PlanGaps {
  /** Changed files that the plan does not mention. */
  unplanned: ReadonlySet<string>;
  /** An entry for each file of the plan that nothing has changed. */
  untouched: FileDiff[];
}

const NO_PLAN: PlanGaps = { unplanned: new Set(), untouched: [] };

const EXPECTED = { edit: "edited", new: "created", delete: "deleted" };

export async function compareWithPlan(
  project: Project,
  { scope, source, files }: { scope: Scope; source: Source; files: FileDiff[] },
  warn: (text: string) => void,
): Promise<PlanGaps> {
  const repository = await project.repository().catch(() => undefined);
  const paths = files
    .filter(({ entry }) => entry.patch !== "")
    .flatMap(({ entry }) => pathsOf(entry));
  const progress =
    repository && (await planProgress(repository, { paths, ...source.commits }, warn));
  if (!progress) return NO_PLAN;
  return {
    unplanned: new Set(progress.unplanned),
    untouched: progress.untouched
      .filter(({ path }) => isWithin(path, scope.paths))
      .map(({ path, change }) => {
        const remark = `in the plan, but not ${EXPECTED[change]}`;
        return listedFile({ path, status: "unchanged", remark });
      }),
  };
}
