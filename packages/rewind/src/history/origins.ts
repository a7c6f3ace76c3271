import type { RawPath } from "../helpers/snapshot/base/paths.ts";
import { DamagedStoreError } from "../helpers/snapshot/objects/loose.ts";
import { treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import { type Checkpoint, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { compareTrees, SnapshotView } from "./snapshot-view.ts";

/** `maybe` is for the time after a turn whose end was not recorded, as after an interrupt. */
export type OutsideTurn = "yes" | "maybe";

/** The paths that have changed, since the target, while no agent was at work. */
export async function changedOutsideTurns(
  store: Store,
  target: Checkpoint,
  nowTree: string,
): Promise<Map<RawPath, OutsideTurn>> {
  const outside = new Map<RawPath, OutsideTurn>();
  const all = await listCheckpoints(store);
  // Where no agent has ever worked, the mark would be on everything and say nothing.
  if (!all.some(({ moment }) => moment === "before")) return outside;

  const first = all.findIndex(({ id }) => id === target.id);
  const verdicts = classifyIntervals(all);
  for (const [index, checkpoint] of all.entries()) {
    const verdict = verdicts[index];
    if (index < first || verdict === undefined) continue;
    for (const path of changesAfter(store, checkpoint, all[index + 1]?.tree ?? nowTree)) {
      if (outside.get(path) !== "yes") outside.set(path, verdict);
    }
  }
  return outside;
}

/** For the time after each checkpoint; `undefined` means that it lay within a turn. */
function classifyIntervals(all: Checkpoint[]): (OutsideTurn | undefined)[] {
  const verdicts = all.map((): OutsideTurn | undefined => "yes");
  const openTurns = new Map<string | undefined, number>();
  for (const [index, { moment, session, promptId }] of all.entries()) {
    const start = openTurns.get(session);
    if (moment === "before") {
      verdicts[index] = "maybe";
      openTurns.set(session, index);
    } else if (moment === "after" && start !== undefined && all[start]?.promptId === promptId) {
      verdicts.fill(undefined, start, index);
    }
  }
  return verdicts;
}

function changesAfter(store: Store, checkpoint: Checkpoint, nextTree: string): RawPath[] {
  try {
    const changes = [...compareTrees(store, checkpoint.tree, nextTree)];
    const paths = changes.filter(({ isFile }) => isFile).map(({ path }) => path);
    if (checkpoint.moment !== "undo") return paths;
    // What a restore wrote is nobody's new work.
    const { restored } = new SnapshotView(store, checkpoint);
    const find = treeLookup(store, nextTree);
    return paths.filter((path) => restored.get(path) !== (find(path)?.id ?? null));
  } catch (error) {
    // Damage to a checkpoint in between must not stand in the way of a sound one.
    if (error instanceof DamagedStoreError) return [];
    throw error;
  }
}
