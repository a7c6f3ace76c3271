import { MODES } from "../helpers/git/modes.ts";
import { parentOf, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { fileOf, isFolder } from "../helpers/snapshot/objects/tree.ts";
import { type Crossing, headCrossings, sessionCrossing } from "../history/crossings.ts";
import { countLines, type LineCount, type TreePair } from "../history/diff.ts";
import { findOrigins, type Origin } from "../history/origins.ts";
import type { PlanInputs, RestorePlan, Step } from "./plan.ts";
import type { KeptPath } from "./scope.ts";
import { treeOfSide } from "./undo-point.ts";

export interface PreviewChange {
  path: RawPath;
  action: "create" | "modify" | "delete";
  isFolder: boolean;
  /** Nothing of its content is shown, not even a count of lines. */
  isIgnored?: boolean;
  /** Absent for a folder, a binary file or an ignored one. */
  lines?: LineCount;
  /** A link becomes a file, or the reverse. */
  becomes?: "file" | "link";
  permissions?: { from: number; to: number };
  origin?: Origin;
}

export interface Preview {
  changes: PreviewChange[];
  /** The changes to ignored files that are made only if they are ticked. */
  optional: PreviewChange[];
  kept: KeptPath[];
  unchecked: KeptPath[];
  crossings: Crossing[];
  /** Every path that may change, which includes the folders around the changes. */
  paths: RawPath[];
  trees: TreePair;
}

export async function describePlan(
  { store, request, now, target, ignored }: PlanInputs,
  { steps, kept, optional, unchecked }: RestorePlan,
): Promise<Preview> {
  const isIgnored = (path: RawPath) => now.isIgnored(path) || ignored.lately(path);
  const shown = steps.filter(({ path }) => !isIgnored(path));
  const trees = {
    from: treeOfSide(store, now, shown, "from"),
    to: treeOfSide(store, now, shown, "to"),
  };
  const [lines, origins] = await Promise.all([
    countLines(store, trees),
    findOrigins(store, request.target, now.snapshot),
  ]);
  const parents = new Set(steps.map(({ path }) => parentOf(path)));
  // A folder that comes or goes with its files needs no line of its own.
  const listed = steps.filter(({ path, from, to }) => (from && to) || !parents.has(path));
  return {
    changes: listed.map((step) => ({
      ...describeStep(step),
      isIgnored: isIgnored(step.path),
      lines: lines.get(step.path),
      origin: origins.get(step.path),
    })),
    optional: optional.map((path) => ({
      path,
      action: "modify",
      isFolder: false,
      isIgnored: true,
    })),
    kept,
    unchecked,
    crossings: [
      ...headCrossings(target.manifest.heads, now.manifest.heads),
      ...(await sessionCrossing(store, request.target, request.session)),
    ],
    paths: [...steps.map(({ path }) => path), ...optional],
    trees,
  };
}

function describeStep({ path, from, to }: Step): PreviewChange {
  const common = { path, isFolder: !fileOf(from) && !fileOf(to) };
  if (!from) return { ...common, action: "create" };
  if (!to) return { ...common, action: "delete" };
  if (isFolder(from) !== isFolder(to)) {
    return { ...common, action: isFolder(to) ? "delete" : "create" };
  }
  if ((from.mode === MODES.link) !== (to.mode === MODES.link)) {
    return { ...common, action: "modify", becomes: to.mode === MODES.link ? "link" : "file" };
  }
  const isChmod = to.mode !== MODES.link && from.permissions !== to.permissions;
  const permissions = isChmod ? { from: from.permissions, to: to.permissions } : undefined;
  return { ...common, action: "modify", permissions };
}
