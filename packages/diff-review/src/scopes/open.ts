import { UserError } from "@pugi/toolkit/errors";
import type { FileDiff } from "../changes/file.ts";
import { isWithin } from "../changes/read.ts";
import { pathsOf } from "../helpers/git/patch.ts";
import { exists, type Project } from "../project.ts";
import { COMMIT_SOURCES, headSource } from "./commits.ts";
import { type Scope, unknownPath } from "./scope.ts";
import type { Source } from "./source.ts";

/** A scope that git has begun to read. */
export interface PendingDiff {
  scope: Scope;
  source: Source;
  first: Promise<FileDiff[]>;
  all: Promise<FileDiff[]>;
}

export async function openScope(project: Project, scope: Scope): Promise<Source> {
  const source = await findSource(project, scope);
  const { paths } = scope;
  return paths.length === 0
    ? source
    : { ...source, title: `${source.title}, in ${paths.join(", ")}` };
}

async function findSource(project: Project, scope: Scope): Promise<Source> {
  const { name } = scope;
  if (name !== "unreviewed" && name !== "turn" && name !== "session") {
    return COMMIT_SOURCES[name](await project.repository(), scope);
  }
  const { store } = project;
  const source =
    store &&
    (await (await import("./checkpoints.ts")).checkpointSource(project, store, { ...scope, name }));
  if (source) return source;
  if (name === "unreviewed") return headSource(await project.repository(), scope, project.folder);
  throw new UserError(
    `No agent session has been recorded in ${project.root}.`,
    'Install the plugin in your agent, or compare with a commit, as in "uncommitted".',
  );
}

/** A mistyped path must not pass for one without changes. */
export function checkPaths({ root }: Project, { paths }: Scope, files: FileDiff[]): FileDiff[] {
  const listed = files.flatMap(({ entry }) => pathsOf(entry));
  const unknown = paths.find(
    (path) => !exists(root, path) && !listed.some((name) => isWithin(name, [path])),
  );
  if (unknown !== undefined) throw unknownPath(unknown);
  return files;
}

export function startReading(project: Project, scope: Scope, source: Source): PendingDiff {
  let onFirst: ((files: FileDiff[]) => void) | undefined;
  const early = new Promise<FileDiff[]>((resolve) => (onFirst = resolve));
  const all = source
    .read({ opened: new Set(), onFirst })
    .then((files) => checkPaths(project, scope, files));
  const first = Promise.race([early, all]);
  // The viewer reports a failure, but may not be listening yet.
  first.catch(() => {});
  return { scope, source, first, all };
}
