import { UserError } from "@pugi/toolkit/errors";
import { DAY_MS } from "@pugi/toolkit/storage/age";
import { DEFAULT_RETENTION } from "../helpers/snapshot/base/limits.ts";
import { capture, composeTree } from "../helpers/snapshot/capture.ts";
import { type Checkpoint, latestSession, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import { pin, readPin } from "../helpers/snapshot/store/pins.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { recordingDone } from "../helpers/snapshot/turns.ts";
import { type FileDiff, rawPathsOf } from "./file.ts";
import { SCOPES } from "./scope.ts";
import { withSkipped } from "./skipped.ts";
import type { Source } from "./source.ts";
import { readTrees } from "./trees.ts";

/** After a session's last review, its marks last as long as checkpoints do. */
const MARKS_LIFE_MS = DEFAULT_RETENTION.keepDays * DAY_MS;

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
  const reviewed = scope === "unreviewed" ? (await readPin(store, pinName))?.tree : undefined;
  const base = reviewed ?? from.tree;
  let shown = base;

  async function markReviewed(files: FileDiff[]): Promise<void> {
    const soFar = (await readPin(store, pinName))?.tree ?? from.tree;
    const tree = await composeTree(store, soFar, shown, files.flatMap(rawPathsOf));
    await pin(store, pinName, { tree }, Date.now() + MARKS_LIFE_MS);
  }

  return {
    title: SCOPES[scope === "unreviewed" && !reviewed ? "session" : scope],
    async read(options) {
      const { tree, skipped } = await capture(store);
      shown = tree;
      const files = await readTrees(store, { base, head: tree }, options);
      return withSkipped(store.worktree, files, skipped, from.time);
    },
    ...(scope !== "turn" && { markReviewed }),
  };
}

function latestPrompt(checkpoints: Checkpoint[]): Checkpoint {
  const prompt = checkpoints.findLast(({ moment }) => moment === "before");
  if (prompt) return prompt;
  throw new UserError("No prompt has been sent in this session.", "Try the session scope.");
}
