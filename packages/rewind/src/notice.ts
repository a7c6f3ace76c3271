import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { withCommas } from "@pugi/host/text/count";
import { listCheckpoints, listSessionless } from "./helpers/snapshot/checkpoints.ts";
import { readManifest } from "./helpers/snapshot/manifest.ts";
import { shownPath } from "./helpers/snapshot/paths.ts";
import { isSameStamp, look, type Stamp } from "./helpers/snapshot/stamp.ts";
import { findStore } from "./helpers/snapshot/store.ts";
import { journalPath } from "./restore/journal.ts";
import type { UndoManifest } from "./restore/state.ts";

const MAX_PATHS = 30;

/** Every restore rewrites the journal, so while it stays the same the logs need not be read. */
let lastLook: { session: string; journal: Stamp } | undefined;

/** Tells the agent of the restores since its last turn, or it would believe its edits still there. */
export async function restoreNotice(
  prompt: Prompt,
  host: Host,
): Promise<{ context: string } | undefined> {
  const store = findStore(host);
  const session = host.session?.id;
  const journal = store && look(journalPath(store));
  if (!store || !journal || session === undefined) return undefined;
  if (lastLook?.session === session && isSameStamp(lastLook.journal, journal)) return undefined;
  lastLook = { session, journal };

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
