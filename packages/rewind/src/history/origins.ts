import type { RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Snapshot } from "../helpers/snapshot/objects/manifest.ts";
import { treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import { type Checkpoint, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { SnapshotView } from "./snapshot-view.ts";
import { changedFiles, unlessDamaged } from "./timeline.ts";

/** Why a change is probably not the work of the checkpoint's own agent. */
export type Origin = (typeof ORIGINS)[number];

/**
 * The surest comes first: no agent was at work; another session's was; both were; or the end of the
 * turn was not recorded, as after an interrupt. The last is for an undo, which also takes back all
 * that was done after its restore.
 */
const ORIGINS = ["outside", "otherSession", "bothSessions", "unfinished", "afterRestore"] as const;

/** The paths that have changed, since the target, other than in a turn of its session. */
export async function findOrigins(
  store: Store,
  target: Checkpoint,
  now: Snapshot,
): Promise<Map<RawPath, Origin>> {
  const origins = new Map<RawPath, Origin>();
  const all = await listCheckpoints(store);
  // Where no agent has ever worked, the mark would be on everything and say nothing.
  const isUndo = target.moment === "undo";
  if (!isUndo && !all.some(({ moment }) => moment === "before")) return origins;

  const first = all.findIndex(({ id }) => id === target.id);
  const intervals = classifyIntervals(all, target.session);
  for (const [index, checkpoint] of all.entries()) {
    const origin = intervals[index] ?? (isUndo ? "afterRestore" : undefined);
    if (index < first || origin === undefined) continue;
    for (const path of changesAfter(store, checkpoint, all[index + 1] ?? now)) {
      const known = origins.get(path);
      if (!known || ORIGINS.indexOf(origin) < ORIGINS.indexOf(known)) origins.set(path, origin);
    }
  }
  return origins;
}

/** For the time after each checkpoint. Without an own session, every session counts as one's own. */
function classifyIntervals(
  all: Checkpoint[],
  ownSession: string | undefined,
): (Origin | undefined)[] {
  const inOwnTurn = all.map(() => false);
  const inOtherTurn = all.map(() => false);
  const openTurns = new Map<string | undefined, number>();
  for (const [index, { moment, session, promptId }] of all.entries()) {
    const start = openTurns.get(session);
    if (moment === "before") {
      openTurns.set(session, index);
    } else if (moment === "after" && start !== undefined && all[start]?.promptId === promptId) {
      const isOwn = ownSession === undefined || session === ownSession;
      (isOwn ? inOwnTurn : inOtherTurn).fill(true, start, index);
    }
  }
  return all.map(({ moment }, index) => {
    if (inOtherTurn[index]) return inOwnTurn[index] ? "bothSessions" : "otherSession";
    if (inOwnTurn[index]) return undefined;
    return moment === "before" ? "unfinished" : "outside";
  });
}

function changesAfter(store: Store, checkpoint: Checkpoint, next: Snapshot): RawPath[] {
  const paths = changedFiles(store, { from: checkpoint, to: next }) ?? [];
  if (checkpoint.moment !== "undo") return paths;
  // What a restore wrote is nobody's new work.
  const restored = unlessDamaged(() => new SnapshotView(store, checkpoint).restored);
  const find = treeLookup(store, next.tree);
  return paths.filter((path) => restored?.get(path) !== (find(path)?.id ?? null));
}
