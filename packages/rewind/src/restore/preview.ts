import { parentOf, type RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Checkpoint } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { countLines, type LineCount, type TreePair } from "../history/diff.ts";
import { changedOutsideTurns, type OutsideTurn } from "../history/origins.ts";
import { isFolder, type SnapshotView } from "../history/snapshot-view.ts";
import type { KeptPath, RestorePlan, Step } from "./plan.ts";
import { fileOf, treeOfSide } from "./undo-point.ts";

export interface PreviewChange {
  path: RawPath;
  action: "create" | "modify" | "delete";
  isFolder: boolean;
  /** Absent for a folder or a binary file. */
  lines?: LineCount;
  permissions?: { from: number; to: number };
  outsideTurn?: OutsideTurn;
}

export interface Preview {
  changes: PreviewChange[];
  kept: KeptPath[];
  /** Every path that the plan touches, which includes the folders around the changes. */
  paths: RawPath[];
  trees: TreePair;
}

export async function describePlan(
  store: Store,
  target: Checkpoint,
  now: SnapshotView,
  { steps, kept }: RestorePlan,
): Promise<Preview> {
  const trees = {
    from: treeOfSide(store, now, steps, "from"),
    to: treeOfSide(store, now, steps, "to"),
  };
  const [lines, outside] = await Promise.all([
    countLines(store, trees),
    changedOutsideTurns(store, target, now.tree),
  ]);
  const parents = new Set(steps.map(({ path }) => parentOf(path)));
  // A folder that comes or goes with its files needs no line of its own.
  const listed = steps.filter(({ path, from, to }) => (from && to) || !parents.has(path));
  const changes = listed.map((step) => ({
    ...describeStep(step),
    lines: lines.get(step.path),
    outsideTurn: outside.get(step.path),
  }));
  return { changes, kept, paths: steps.map(({ path }) => path), trees };
}

function describeStep({ path, from, to }: Step): PreviewChange {
  const common = { path, isFolder: !fileOf(from) && !fileOf(to) };
  if (!from) return { ...common, action: "create" };
  if (!to) return { ...common, action: "delete" };
  if (isFolder(from) !== isFolder(to)) {
    return { ...common, action: isFolder(to) ? "delete" : "create" };
  }
  const isChmod = from.permissions !== to.permissions;
  const permissions = isChmod ? { from: from.permissions, to: to.permissions } : undefined;
  return { ...common, action: "modify", permissions };
}
