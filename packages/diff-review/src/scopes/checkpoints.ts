// The scopes that compare checkpoints: `unreviewed`, `turn` and `session`.

import { UserError } from "@pugi/toolkit/errors";
import { truncate } from "@pugi/toolkit/text/format";
import { type Baseline, BaselineStore } from "../baseline/baseline.ts";
import { followHeads, headsOf, type TimedSnapshot } from "../baseline/incoming.ts";
import { markViewed } from "../baseline/mark.ts";
import type { FileDiff } from "../changes/file.ts";
import { capture } from "../helpers/snapshot/capture.ts";
import { type Checkpoint, latestSession, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import { type Store, withLock } from "../helpers/snapshot/store/store.ts";
import { recordingDone } from "../helpers/snapshot/turns.ts";
import type { Project } from "../project.ts";
import { findTurn, listTurns } from "../turns.ts";
import { type Scope, SCOPES } from "./scope.ts";
import { compareSnapshots } from "./snapshots.ts";
import type { Source } from "./source.ts";

const PROMPT_LENGTH = 40;

/** `undefined` when no session has been recorded. */
export async function checkpointSource(
  project: Project,
  store: Store,
  { name, argument, paths }: Scope & { name: "unreviewed" | "turn" | "session" },
): Promise<Source | undefined> {
  await recordingDone();
  const own = project.session === undefined ? [] : await listCheckpoints(store, project.session);
  const session = own.length > 0 ? project.session : await latestSession(store);
  if (session === undefined) return undefined;
  const checkpoints = own.length > 0 ? own : await listCheckpoints(store, session);

  let last: TimedSnapshot | undefined;
  async function captureNow(): Promise<TimedSnapshot> {
    const { tree, manifest } = await capture(store);
    return (last = { tree, manifest, time: Date.now() });
  }
  async function hasChanged(): Promise<boolean> {
    const [before, now] = [last, await captureNow()];
    return now.tree !== before?.tree || now.manifest !== before.manifest;
  }

  if (name === "turn" && argument !== undefined) {
    const { start, end } = findTurn(await listTurns(store, session), argument);
    return {
      title: `in turn ${argument}, "${truncate(start.label ?? "", PROMPT_LENGTH)}"`,
      isLive: !end,
      hasChanged: end ? undefined : hasChanged,
      async read(options) {
        const now = end ?? (await captureNow());
        return compareSnapshots(
          store,
          { base: await baseAt(store, start, now), now, checkpoints, paths },
          options,
        );
      },
    };
  }

  const baselines = new BaselineStore(store, project.folder);
  const start = name === "turn" ? latestPrompt(checkpoints) : checkpoints[0];
  const isUnreviewed = name === "unreviewed" || !start;
  let shown: { now: TimedSnapshot; base: Baseline; files: FileDiff[] } | undefined;
  const source: Source = {
    title: SCOPES[name],
    isLive: true,
    async read(options) {
      const now = await captureNow();
      const base = await (isUnreviewed ? baselines.at(now) : baseAt(store, start, now));
      const isOlderThanSession = base.time < (checkpoints[0]?.time ?? 0);
      const comparison = {
        base,
        now,
        checkpoints: isOlderThanSession ? await listCheckpoints(store) : checkpoints,
        paths,
        isBaseReviewed: isUnreviewed,
      };
      const files = await compareSnapshots(store, comparison, options);
      shown = { now, base, files };
      return files;
    },
    hasChanged,
    async markReviewed(viewed) {
      if (!shown) return;
      const { now, base, files } = shown;
      const covered = isUnreviewed ? undefined : [base, ...checkpoints].map(({ tree }) => tree);
      const listed = isUnreviewed && paths.length === 0 ? files : undefined;
      await baselines.at(now);
      await baselines.update(now, (baseline) =>
        markViewed(store, baseline, { viewed, now, covered, listed }),
      );
    },
  };
  return name === "turn" ? { ...source, markReviewed: undefined } : source;
}

/** A checkpoint as the older side of a comparison that ends at `now`. */
function baseAt(store: Store, start: Checkpoint, now: TimedSnapshot): Promise<Baseline> {
  const base = { ...start, heads: headsOf(store, start), parked: [] };
  return withLock(store, () => followHeads(store, base, now));
}

function latestPrompt(checkpoints: Checkpoint[]): Checkpoint {
  const prompt = checkpoints.findLast(({ moment }) => moment === "before");
  if (prompt) return prompt;
  throw new UserError("No prompt has been sent in this session.", "Try the session scope.");
}
