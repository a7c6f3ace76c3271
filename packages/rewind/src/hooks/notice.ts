import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { withCommas } from "@pugi/toolkit/text/format";
import { displayPath } from "../helpers/snapshot/base/paths.ts";
import { isSameSignature, type StatSignature, tryLstat } from "../helpers/snapshot/base/stat.ts";
import { readManifest } from "../helpers/snapshot/objects/manifest.ts";
import { listCheckpoints, listSessionless, logPath } from "../helpers/snapshot/store/log.ts";
import { findStore } from "../helpers/snapshot/store/store.ts";
import type { UndoManifest } from "../history/snapshot-view.ts";

const MAX_PATHS = 30;

/** Every restore adds to the log of undo points, so while that stays the same there is no news. */
let lastCheck: { session: string; undoLog: StatSignature } | undefined;

/** Tells the agent of the restores since its last turn, or it would believe its edits still there. */
export async function restoreNotice(
  prompt: Prompt,
  host: Host,
): Promise<{ context: string } | undefined> {
  const store = findStore(host);
  const session = host.session?.id;
  const undoLog = store && tryLstat(logPath(store, undefined));
  if (!store || !undoLog || session === undefined) return undefined;
  if (lastCheck?.session === session && isSameSignature(lastCheck.undoLog, undoLog)) {
    return undefined;
  }
  lastCheck = { session, undoLog };

  const lastSeen = (await listCheckpoints(store, session)).findLast(({ promptId }) => {
    return promptId !== undefined && promptId !== prompt.id;
  });
  if (!lastSeen) return undefined;
  const paths = new Set<string>();
  for (const { moment, time, manifest } of await listSessionless(store)) {
    if (moment !== "undo" || time <= lastSeen.time) continue;
    const { restored = [] }: UndoManifest = readManifest(store, manifest);
    for (const [path] of restored) paths.add(displayPath(path));
  }
  if (paths.size === 0) return undefined;

  const more = paths.size > MAX_PATHS ? ` and ${withCommas(paths.size - MAX_PATHS)} more` : "";
  const names = JSON.stringify([...paths].slice(0, MAX_PATHS)) + more;
  return {
    context: `Since your last turn the user restored these paths from a checkpoint: ${names}. Read them again before you rely on them.`,
  };
}
