import { UsageError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import type { RawPath } from "../helpers/snapshot/base/paths.ts";
import { type LeftOutChange, leftOutChanges } from "../helpers/snapshot/left-out.ts";
import { DamagedStoreError } from "../helpers/snapshot/objects/loose.ts";
import { type Head, readManifest, type Snapshot } from "../helpers/snapshot/objects/manifest.ts";
import { differingFiles } from "../helpers/snapshot/objects/tree-diff.ts";
import { type Checkpoint, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import { describeOtherStores } from "../helpers/snapshot/store/moves.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";

export interface Span {
  from: Checkpoint;
  to: Snapshot;
}

/** A point that the user can go back to. */
export interface TimelineEntry {
  checkpoint: Checkpoint;
  /** What followed: the whole turn for a prompt, else the time until the next checkpoint. */
  span: Span;
  /** The start of a session or the end of a turn, that holds no file which the next checkpoint lacks. */
  isRedundant: boolean;
}

/** The newest comes first. With `now`, its span runs to the present. */
export async function readTimeline(store: Store, now?: Snapshot): Promise<TimelineEntry[]> {
  const all = await listCheckpoints(store);
  const turnEnds = new Map(
    all.filter(({ moment }) => moment === "after").map((end) => [turnOf(end), end]),
  );
  const entries = all.map((checkpoint, index) => {
    const { moment, tree } = checkpoint;
    const next = all[index + 1] ?? now;
    const turnEnd = moment === "before" ? turnEnds.get(turnOf(checkpoint)) : undefined;
    const span = { from: checkpoint, to: turnEnd ?? next ?? checkpoint };
    const isRedundant =
      (moment === "start" || moment === "after") &&
      next?.tree === tree &&
      notableLeftOut(store, span).every(({ change }) => change === "new");
    return { checkpoint, span, isRedundant };
  });
  return entries.reverse();
}

/** Any start of an id will do, if no other has it. */
export async function findCheckpoint(store: Store, id: string): Promise<Checkpoint> {
  const found = (await listCheckpoints(store)).filter((checkpoint) => {
    return id !== "" && checkpoint.id.startsWith(id.toLowerCase());
  });
  if (found.length === 1 && found[0]) return found[0];
  throw new UsageError(
    found.length === 0
      ? `${store.worktree} has no checkpoint "${id}".`
      : `"${id}" fits ${count(found.length, "checkpoint")}.`,
    ["See `rewind list` for the ids.", ...describeOtherStores(store)].join(" "),
  );
}

/** `undefined` when the store has lost one of the trees. */
export function changedFiles(store: Store, { from, to }: Span): RawPath[] | undefined {
  return unlessDamaged(() => differingFiles(store, from.tree, to.tree));
}

/** The changes that no diff shows, less the ignored folders that every build makes and changes. */
export function notableLeftOut(store: Store, { from, to }: Span): LeftOutChange[] {
  const changes = unlessDamaged(() => leftOutChanges(store, from, to)) ?? [];
  return changes.filter(
    ({ reason, change, isFolder }) => reason !== "ignored" || !isFolder || change === "gone",
  );
}

/** Where HEAD of the project's own repository was. */
export function headOf(store: Store, { manifest }: Snapshot): Head | undefined {
  return unlessDamaged(() => readManifest(store, manifest).heads?.find(({ path }) => path === ""));
}

/** Damage to one checkpoint must not stand in the way of the others. */
export function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DamagedStoreError) return undefined;
    throw error;
  }
}

function turnOf({ session, promptId }: Checkpoint): string {
  return `${session}\0${promptId}`;
}
