import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { withCommas } from "@pugi/toolkit/text/format";
import { listCheckpoints, listSessionless, logPath } from "./helpers/snapshot/checkpoints.ts";
import { readManifest } from "./helpers/snapshot/manifest.ts";
import { shownPath } from "./helpers/snapshot/paths.ts";
import { isSameStamp, look, type Stamp } from "./helpers/snapshot/stamp.ts";
import { findStore } from "./helpers/snapshot/store.ts";
import type { UndoManifest } from "./restore/state.ts";

const MAX_PATHS = 30;

/** Every restore adds to the log of undo points, so while that stays the same there is no news. */
let lastLook: { session: string; undoLog: Stamp } | undefined;

/** Tells the agent of the restores since its last turn, or it would believe its edits still there. */
export async function restoreNotice(
  prompt: Prompt,
  host: Host,
): Promise<{ context: string } | undefined> {
  const store = findStore(host);
  const session = host.session?.id;
  const undoLog = store && look(logPath(store, undefined));
  if (!store || !undoLog || session === undefined) return undefined;
  if (lastLook?.session === session && isSameStamp(lastLook.undoLog, undoLog)) return undefined;
  lastLook = { session, undoLog };

  const lastSeen = (await listCheckpoints(store, session)).findLast(({ promptId }) => {
    return promptId !== undefined && promptId !== prompt.id;
  });
  if (!lastSeen) return undefined;
  const paths = new Set<string>();
  for (const { moment, time, manifest } of await listSessionless(store)) {
    if (moment !== "undo" || time <= lastSeen.time) continue;
    const { restored = [] }: UndoManifest = readManifest(store, manifest);
    for (const [path] of restored) paths.add(shownPath(path));
  }
  if (paths.size === 0) return undefined;

  const more = paths.size > MAX_PATHS ? ` and ${withCommas(paths.size - MAX_PATHS)} more` : "";
  const names = JSON.stringify([...paths].slice(0, MAX_PATHS)) + more;
  return {
    context: `Since your last turn the user restored these paths from a checkpoint: ${names}. Read them again before you rely on them.`,
  };
}
