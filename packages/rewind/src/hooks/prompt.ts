import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { withCommas } from "@pugi/toolkit/text/format";
import { displayPath } from "../helpers/snapshot/base/paths.ts";
import { readManifest } from "../helpers/snapshot/objects/manifest.ts";
import { listCheckpoints, listSessionless } from "../helpers/snapshot/store/log.ts";
import { readSavesIgnored } from "../helpers/snapshot/store/settings.ts";
import { findStore, type Store } from "../helpers/snapshot/store/store.ts";
import { recordPrompt } from "../helpers/snapshot/turns.ts";
import type { UndoManifest } from "../history/snapshot-view.ts";

const MAX_PATHS = 30;

type Notice = { context: string } | undefined;

export async function startTurn(prompt: Prompt, host: Host): Promise<Notice> {
  const store = findStore(host);
  let notice: Notice;
  // The notice comes first, or its file reads would queue behind the start of the scan.
  try {
    if (!store || (await readSavesIgnored(store)) === undefined) await setUpStore(host);
    notice = store && (await restoreNotice(store, prompt, host));
  } finally {
    await recordPrompt(prompt, host);
  }
  // A long-running host has not been scanned yet, and reports its own moves through `afterNavigate`.
  if (store && !notice && !host.resident) await noticeChangesBetweenTurns(store, host);
  return notice;
}

async function noticeChangesBetweenTurns(store: Store, host: Host): Promise<void> {
  const checkpoints = await listCheckpoints(store, host.session?.id);
  if (checkpoints.at(-1)?.tree === checkpoints.at(-2)?.tree) return;
  (await import("./partial-rewind.ts")).offerRestOfRewind(store, checkpoints, host);
}

/** For a session whose start rewind did not see. Reading options is too slow for every prompt. */
async function setUpStore(host: Host): Promise<void> {
  await (await import("./session-start.ts")).prepareStore(host);
}

/** Tells the agent of the restores since its last turn, or it would believe its edits still there. */
async function restoreNotice(store: Store, prompt: Prompt, host: Host): Promise<Notice> {
  const session = host.session?.id;
  if (session === undefined) return undefined;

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
