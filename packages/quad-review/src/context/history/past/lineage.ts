import type { FileChange } from "../../../helpers/git/changes.ts";
import type { Step } from "./timeline.ts";

/** A past commit that touched files of the change. */
export interface Touch {
  step: Step;
  /** For each of those files, from its path in that commit to its path in the change. */
  names: Map<string, string>;
}

/** The commits that touched the files, newest first, under whatever names they had at the time. */
export function followFiles(
  timeline: Step[],
  files: Pick<FileChange, "path" | "oldPath">[],
  limit = Infinity,
): Touch[] {
  const followed = new Map(files.map(({ path, oldPath }) => [oldPath ?? path, path]));
  const touches: Touch[] = [];
  for (const step of timeline) {
    if (!step.paths.some((path) => followed.has(path))) continue;
    const names = new Map<string, string>();
    for (const path of step.paths) {
      const name = followed.get(path);
      if (name !== undefined) names.set(path, name);
    }
    touches.push({ step, names });
    if (touches.length === limit) break;

    for (const [path, oldPath] of step.renames ?? []) {
      const name = names.get(path);
      if (name === undefined) continue;
      followed.delete(path);
      followed.set(oldPath, name);
    }
  }
  return touches;
}
