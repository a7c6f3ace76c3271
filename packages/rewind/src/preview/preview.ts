import type { Checkpoint } from "../helpers/snapshot/checkpoints.ts";
import { parentOf, type RawPath } from "../helpers/snapshot/paths.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import type { Kept, Plan, Step } from "../restore/plan.ts";
import { isFolder, type State } from "../restore/state.ts";
import { fileOf, treeAround } from "../restore/undo-point.ts";
import { countLines, type LineCount, type TreePair } from "./diff.ts";
import { changedOutsideTurns, type Outside } from "./origins.ts";

export interface Change {
  path: RawPath;
  action: "create" | "modify" | "delete";
  isFolder: boolean;
  /** Absent for a folder or a binary file. */
  lines?: LineCount;
  permissions?: { from: number; to: number };
  outsideTurn?: Outside;
}

export interface Preview {
  changes: Change[];
  kept: Kept[];
  /** Every path that the plan touches, which includes the folders around the changes. */
  paths: RawPath[];
  trees: TreePair;
}

export async function describePlan(
  store: Store,
  target: Checkpoint,
  now: State,
  { steps, kept }: Plan,
): Promise<Preview> {
  const trees = {
    from: treeAround(store, now, steps, "from"),
    to: treeAround(store, now, steps, "to"),
  };
  const [lines, outside] = await Promise.all([
    countLines(store, trees),
    changedOutsideTurns(store, target, now.tree),
  ]);
  const parents = new Set(steps.map(({ path }) => parentOf(path)));
  // A folder that comes or goes with its files needs no line of its own.
  const telling = steps.filter(({ path, from, to }) => (from && to) || !parents.has(path));
  const changes = telling.map((step) => ({
    ...describeStep(step),
    lines: lines.get(step.path),
    outsideTurn: outside.get(step.path),
  }));
  return { changes, kept, paths: steps.map(({ path }) => path), trees };
}

function describeStep({ path, from, to }: Step): Change {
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
