import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing, UserError } from "@pugi/host/errors";
import { pathsOf } from "../helpers/git/patch.ts";
import { capture } from "../helpers/snapshot/capture.ts";
import {
  type Checkpoint,
  latestSession,
  listCheckpoints,
} from "../helpers/snapshot/checkpoints.ts";
import type { Skipped } from "../helpers/snapshot/manifest.ts";
import { shownPath } from "../helpers/snapshot/paths.ts";
import { pin, readPin } from "../helpers/snapshot/pins.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { composeTree } from "../helpers/snapshot/trees.ts";
import { recordingDone } from "../helpers/snapshot/turns.ts";
import { type FileDiff, listedFile } from "./file.ts";
import { pathAndFolders } from "./folders.ts";
import { readDiff } from "./read.ts";
import { SCOPES } from "./scope.ts";
import type { Source } from "./source.ts";

const REMARKS: Record<Skipped["reason"], string> = {
  ignored: "now ignored by git, not compared",
  large: "too large to compare",
  budget: "beyond the size limit for untracked files, not compared",
  repository: "a repository of its own, not compared",
  special: "not a regular file",
  unreadable: "could not be read",
};
const MAX_SKIPPED_SHOWN = 1000;

/** Without a session, the latest one. `undefined` when nothing was recorded for it. */
export async function checkpointSource(
  store: Store,
  wanted: string | undefined,
  scope: "unreviewed" | "turn" | "session",
): Promise<Source | undefined> {
  await recordingDone();
  const session = wanted ?? (await latestSession(store));
  const checkpoints = session === undefined ? [] : await listCheckpoints(store, session);
  const [start] = checkpoints;
  if (!start) return undefined;

  const pinName = `diff-review/${session}`;
  const from = scope === "turn" ? latestPrompt(checkpoints) : start;
  const reviewed = scope === "unreviewed" ? await readPin(store, pinName) : undefined;
  const base = reviewed ?? from.tree;
  let shown = base;

  async function markReviewed(files: FileDiff[]): Promise<void> {
    const soFar = (await readPin(store, pinName)) ?? from.tree;
    const paths = files.flatMap(({ entry }) => pathsOf(entry));
    await pin(store, pinName, await composeTree(store, soFar, shown, paths));
  }

  return {
    title: SCOPES[scope === "unreviewed" && !reviewed ? "session" : scope],
    async read(request) {
      const { tree: head, skipped } = await capture(store);
      shown = head;
      const files = await readDiff({
        ...request,
        repository: store,
        comparison: { base, head },
        without: async (paths) => ({ base, head: await composeTree(store, head, base, paths) }),
      });
      return withSkipped(store, files, skipped, from.time);
    },
    ...(scope !== "turn" && { markReviewed }),
  };
}

function latestPrompt(checkpoints: Checkpoint[]): Checkpoint {
  const prompt = checkpoints.findLast(({ moment }) => moment === "before");
  if (prompt) return prompt;
  throw new UserError("No prompt has been sent in this session.", "Try the session scope.");
}

/** A file that checkpoints leave out was not deleted, and the user should know if it changed. */
async function withSkipped(
  store: Store,
  files: FileDiff[],
  skipped: Skipped[],
  since: number,
): Promise<FileDiff[]> {
  const reasons = new Map(skipped.map(({ path, reason }) => [shownPath(path), reason]));
  const listed = new Map(files.map((file) => [file.path, file]));
  const list = (path: string, reason: keyof typeof REMARKS): unknown =>
    listed.set(path, listedFile({ path, status: "skipped", remark: REMARKS[reason] }));

  for (const { path } of files.filter(({ entry }) => entry.status === "deleted")) {
    const reason = pathAndFolders(path)
      .map((name) => reasons.get(name))
      .find(Boolean);
    if (reason && (await changedAt(store, path))) list(path, reason);
  }
  const unread = [...reasons].filter(([, reason]) => reason !== "ignored");
  for (const [path, reason] of unread.slice(0, MAX_SKIPPED_SHOWN)) {
    if (((await changedAt(store, path)) ?? 0) > since) list(path, reason);
  }
  return [...listed.values()];
}

async function changedAt({ worktree }: Store, path: string): Promise<number | undefined> {
  return (await lstat(join(worktree, path)).catch(ignoreMissing))?.ctimeMs;
}
