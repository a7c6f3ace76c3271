import { UserError } from "@pugi/toolkit/errors";
import type { Project } from "../project.ts";
import { branchSource, stagedSource } from "./commits.ts";
import type { FileDiff } from "./file.ts";
import { headSource } from "./head-review.ts";
import type { Scope } from "./scope.ts";
import type { Source } from "./source.ts";

/** A scope that git has begun to read. */
export interface PendingDiff {
  scope: Scope;
  source: Source;
  first: Promise<FileDiff[]>;
  all: Promise<FileDiff[]>;
}

export async function openScope(project: Project, { name, ref }: Scope): Promise<Source> {
  if (name === "staged") return stagedSource(await project.repository());
  if (name === "branch") return branchSource(await project.repository(), ref);

  const { store, session } = project;
  if (store && (session !== undefined || name !== "unreviewed")) {
    const { checkpointSource } = await import("./checkpoints.ts");
    const source = await checkpointSource(store, session, name);
    if (source) return source;
  }
  if (name === "unreviewed") return headSource(await project.repository(), project.folder);
  throw new UserError(
    `No agent session has been recorded in ${project.root}.`,
    'Install the plugin in your agent, or compare with a commit, as in "branch main".',
  );
}

export function startReading(scope: Scope, source: Source): PendingDiff {
  let onFirst: ((files: FileDiff[]) => void) | undefined;
  const early = new Promise<FileDiff[]>((resolve) => (onFirst = resolve));
  const all = source.read({ opened: new Set(), onFirst });
  // A failure is reported through `all`.
  return { scope, source, first: Promise.race([early, all]).catch(() => []), all };
}
