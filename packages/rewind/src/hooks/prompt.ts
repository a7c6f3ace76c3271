import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { hasRun, updateIdle } from "@pugi/toolkit/storage/idle-hooks";
import { withCommas } from "@pugi/toolkit/text/format";
import { displayPath } from "../helpers/snapshot/base/paths.ts";
import { readManifest } from "../helpers/snapshot/objects/manifest.ts";
import {
  type Checkpoint,
  listCheckpoints,
  listSessionless,
} from "../helpers/snapshot/store/log.ts";
import { readSavesIgnored } from "../helpers/snapshot/store/settings.ts";
import { findStore, type Store } from "../helpers/snapshot/store/store.ts";
import { recordPrompt } from "../helpers/snapshot/turns.ts";
import type { UndoManifest } from "../history/snapshot-view.ts";

const MAX_PATHS = 30;

type Notice = { context: string } | undefined;

export async function startTurn(prompt: Prompt, host: Host): Promise<Notice> {
  const store = findStore(host);
  let lastTurn: Checkpoint | undefined;
  let notice: Notice;
  // The notice comes first, or its file reads would queue behind the start of the scan.
  try {
    if (!store || (await readSavesIgnored(store)) === undefined) await setUpStore(host);
    lastTurn = store && (await previousTurn(store, prompt, host));
    notice = store && lastTurn && (await restoreNotice(store, lastTurn));
  } finally {
    await recordPrompt(prompt, host);
  }
  // A long-running host has not been scanned yet, and reports its own moves through `afterNavigate`.
  if (!store || host.resident) return notice;
  if (!notice) await noticeChangesBetweenTurns(store, host);
  if (lastTurn) await leaveRepliesToDiffReview(lastTurn);
  return notice;
}

/** The latest checkpoint of the session's turn before this one. */
async function previousTurn(
  store: Store,
  prompt: Prompt,
  { session }: Host,
): Promise<Checkpoint | undefined> {
  const checkpoints = session ? await listCheckpoints(store, session.id) : [];
  return checkpoints.findLast(({ promptId }) => promptId !== undefined && promptId !== prompt.id);
}

/** While diff-review takes the checkpoint at the end of each turn, our own hook has nothing to do. */
async function leaveRepliesToDiffReview({ session, promptId }: Checkpoint): Promise<void> {
  if (session === undefined || promptId === undefined) return;
  const hook = { session, hook: "afterReply" } as const;
  const isCovered = await hasRun({ ...hook, plugin: "diff-review" }, promptId);
  await updateIdle({ ...hook, plugin: "rewind" }, () => isCovered);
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
async function restoreNotice(store: Store, lastTurn: Checkpoint): Promise<Notice> {
  const paths = new Set<string>();
  for (const { moment, time, manifest } of await listSessionless(store)) {
    if (moment !== "undo" || time <= lastTurn.time) continue;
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
